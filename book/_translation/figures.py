"""Translate the markup of lib/notebook/static_figure.py: pictures, description and controls."""

import html
import json
import re
from functools import reduce

from book._translation.labels import translate_labels, without_unused_outlines
from book._translation.messages import Translate, output_or_english
from book._translation.words import _

STORED = '<script type="application/json">'
DESCRIPTION = re.compile(r'(?<=role="img" aria-label=")[^"]*')
CONTROL = re.compile(r'<div class="(?:slider|choice)".*?</div>')
# Within a control: its name, as text and for screen readers, and each button's text.
CONTROL_WORDS = re.compile(r'(?:(?<=<span>)|(?<=aria-label="))[^<"]+|(?<=>)[^<]+(?=</label>)')
SETTING = re.compile(r'<span>([^<]*)</span>.*?(?:aria-valuetext="| checked>)([^<"]*)')
POSITION = re.compile(r'(?<=<p class="position">).*?(?=</p>)')


def translate_figure(markup: str, name: str, translate: Translate) -> str:
    def plain(text: str, part: str) -> str:
        return output_or_english(text, f"{name}, {part}", translate)

    def escaped(pattern: re.Pattern[str], within: str, part: str) -> str:
        return pattern.sub(lambda found: html.escape(plain(html.unescape(found[0]), part)), within)

    def labels(svg: str) -> str:
        return translate_labels(svg, f"{name}, label", translate)

    shown, _opening, stored = markup.partition(STORED)
    shown = labels(escaped(DESCRIPTION, shown, "alt text"))
    if stored:
        shown = CONTROL.sub(lambda control: escaped(CONTROL_WORDS, control[0], "control"), shown)
        shown = _with_site_words(shown)
        frames = json.loads(stored.removesuffix("</script>"))
        frames["texts"] = [[plain(text, "control") for text in row] for row in frames["texts"]]
        frames["fragments"] = [part and labels(part) for part in frames["fragments"]]
        script = json.dumps(frames, separators=(",", ":"), ensure_ascii=False)
        stored = STORED + script.replace("<", "\\u003c") + "</script>"
    if "data-waiting" in shown + stored:
        note = _("Some labels of this figure await translation.")
        shown += f'<p class="waiting">{note}</p>'
    return without_unused_outlines(shown + stored)


def _with_site_words(markup: str) -> str:
    settings = (" = ".join(SETTING.search(row).groups()) for row in CONTROL.findall(markup))
    listed = reduce(lambda a, b: _("{first}, {second}").format(first=a, second=b), settings)
    position = _("Shown at {settings}.").format(settings=f"<span>{listed}</span>")
    markup = markup.replace(">Play</button>", ">" + _("Play") + "</button>")
    return POSITION.sub(lambda _found: position, markup)
