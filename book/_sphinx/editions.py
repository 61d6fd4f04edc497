"""Where the two editions lie in the site, and the switch from each page to its twin."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from book._sphinx.translation import is_chinese
from book._tools.site import CHINESE_FOLDER


def english_folder(app: Sphinx) -> Path:
    return Path(app.config.english_site or app.outdir)


def way_to_root(docname: str) -> str:
    """From a page to the root of its own edition."""
    return "../" * docname.count("/")


def way_to_english(app: Sphinx, docname: str) -> str:
    return way_to_root(docname) + ("../" if is_chinese(app) else "")


def put_switch_in_header(app: Sphinx, config: Config) -> None:
    if config.english_site:
        buttons = ["edition-switch.html", "article-header-buttons.html"]
        config.html_theme_options["article_header_end"] = buttons


def aim_switch(app: Sphinx, page: str, template: str, context: dict[str, Any], *_: Any) -> None:
    # Each name is in its own language, for the reader who cannot read this page.
    if is_chinese(app):
        name, language, folder = "English", "en", ""
    else:
        name, language, folder = "中文", "zh-CN", f"{CHINESE_FOLDER}/"
    address = way_to_english(app, page) + folder + app.builder.get_target_uri(page)
    context["twin"] = {"name": name, "language": language, "address": address}


def setup(app: Sphinx) -> None:
    # The folder of the English edition, if both are being built.
    app.add_config_value("english_site", "", "html")
    app.add_css_file("editions.css")
    app.connect("config-inited", put_switch_in_header)
    app.connect("html-page-context", aim_switch, priority=400)  # The theme tries templates at 500.
