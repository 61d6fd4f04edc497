"""A figure as HTML for Jupyter, with its caption and the means to enlarge and save it."""

import base64
import html
import io

from markdown_it import MarkdownIt
from matplotlib.figure import Figure
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lib.notebook.captions import Caption

# A notebook that is not trusted loses this style, and with it the tools, which would not work.
STYLE = """<style>
.book-lab-figure .widget-htmlmath-content { flex: 1; min-width: 0 }
.book-lab-figure figure { max-width: 800px; margin: 0 }
.book-lab-figure figcaption { margin: 0.4em 0; line-height: 1.5 }
.book-lab-figure .book-tool { display: inline-block !important; margin: 0 4px 0 0; padding: 0 1em;
  border: 0; background: var(--jp-layout-color2); color: var(--jp-ui-font-color1) !important;
  font: var(--jp-ui-font-size1)/28px var(--jp-ui-font-family); cursor: pointer }
.book-lab-figure .widget-toggle-buttons > div { display: flex; flex-wrap: wrap }
.book-lab-figure:fullscreen { padding: 1rem; overflow: auto; background: var(--jp-layout-color0) }
.book-lab-figure:fullscreen > * { flex: none }
.book-lab-figure:fullscreen :is(figure, .panels) { max-width: none !important }
.book-lab-figure:fullscreen :is(img, .panels > svg) { width: 100%; max-width: none !important;
  max-height: 72vh; object-fit: contain }
.book-lab-figure:fullscreen .book-enlarge, .book-lab-figure:not(:fullscreen) .book-close {
  display: none !important }
</style>"""
ENLARGE = (
    '<button class="book-tool book-enlarge" style="display:none" '
    "onclick=\"this.closest('.book-lab-figure').requestFullscreen()\">Enlarge</button>"
    '<button class="book-tool book-close" style="display:none" '
    'onclick="document.exitFullscreen()">Close</button>'
)
_MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png"}
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(
    dollarmath_plugin, renderer=lambda tex, _options: rf"\({html.escape(tex)}\)"
)


def encoded(figure: Figure, kind: str) -> str:
    """The figure as a "png" or "svg" file, in base 64."""
    file = io.BytesIO()
    figure.savefig(file, format=kind, dpi=200)
    return base64.b64encode(file.getvalue()).decode()


def image_markup(figure: Figure, png: str, alt: str) -> str:
    """A PNG of the figure. Unlike SVG, it is shown even in a notebook that is not trusted."""
    width = round(100 * figure.get_figwidth())
    return f'<img src="data:image/png;base64,{png}" width="{width}" alt="{html.escape(alt)}">'


def captioned(picture: str, caption: Caption | None, anchored: bool = True) -> str:
    """The markup of a picture, in a <figure>. Only one copy on the page may be `anchored`."""
    if not caption:
        return f"<figure>{picture}</figure>"
    words = f"<strong>{caption.label}.</strong> {_MARKDOWN.renderInline(caption.text)}"
    anchor = f' id="{caption.anchor}"' if anchored else ""
    return f"<figure{anchor}>{picture}<figcaption>{words}</figcaption></figure>"


def save_links(figure: Figure, png: str, caption: Caption | None) -> str:
    """Links that hold the files, so that they reach the reader's computer from Binder too."""
    name = caption.anchor if caption else "figure"
    return "".join(
        f'<a class="book-tool" style="display:none" download="{name}.{kind}" '
        f'href="data:{_MEDIA_TYPES[kind]};base64,{file}">Save {kind.upper()}</a>'
        for kind, file in (("svg", encoded(figure, "svg")), ("png", png))
    )
