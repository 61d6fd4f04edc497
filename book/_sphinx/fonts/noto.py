"""Small fonts of one weight, drawn from Noto Sans SC.

Its npm package is one variable font in a hundred parts. That is a sixteenth of the download of the
package of fixed weights, but a variable glyph would cost the reader twice as much as a fixed one.
"""

import io
import json
import tarfile
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import Glyph, flagOverlapSimple

PACKAGE = "@fontsource-variable/noto-sans-sc"
EM, ASCENT, DESCENT = 1000, 880, 120
NAMES = {
    "copyright": "(c) 2014-2021 Adobe (http://www.adobe.com/)",
    "licenseInfoURL": "https://openfontlicense.org",
    "familyName": "Book Chinese",
}
# Two em dashes would leave a gap between them. The horizontal bar is as wide as a character.
DRAWN_AS = {"—": "―"}
OPENING, CLOSING = "（“‘《", "）”’》，。、；：．"


class Noto:
    def __init__(self, archive: Path) -> None:
        self.archive = archive
        self._parts: dict[str, TTFont] = {}
        self._drawn: dict[tuple[str, int], tuple[Glyph, int] | None] = {}

    def font(self, characters: set[str], weight: int) -> TTFont:
        """A font of those of `characters` that Noto has."""
        found = {ord(each): self._draw(each, weight) for each in sorted(characters)}
        names = {code: f"uni{code:04X}" for code, drawn in found.items() if drawn}
        drawn = {".notdef": (Glyph(), EM)} | {name: found[code] for code, name in names.items()}
        builder = FontBuilder(EM)
        builder.setupGlyphOrder(list(drawn))
        builder.setupCharacterMap(names)
        builder.setupGlyf({name: glyph for name, (glyph, _) in drawn.items()})
        builder.setupHorizontalMetrics(
            {name: (width, glyph.xMin) for name, (glyph, width) in drawn.items()}
        )
        builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
        builder.setupNameTable(NAMES | {"styleName": f"W{weight}"}, mac=False)
        builder.setupOS2(usWeightClass=weight, usWinAscent=ASCENT, usWinDescent=DESCENT, fsType=0)
        builder.setupPost(keepGlyphNames=False)
        if halves := "".join(_half_widths(names)):
            builder.addOpenTypeFeatures(f"feature halt {{ {halves} }} halt;")
        return builder.font

    def _draw(self, character: str, weight: int) -> tuple[Glyph, int] | None:
        """Its outline and its width."""
        if (character, weight) not in self._drawn:
            self._drawn[character, weight] = None
            code = ord(DRAWN_AS.get(character, character))
            for part in map(self._part, self._parts_by_code.get(code, [])):
                if name := part.getBestCmap().get(code):
                    glyphs = part.getGlyphSet(location={"wght": weight})
                    source, pen = glyphs[name], TTGlyphPen(glyphs)
                    source.draw(pen)
                    if (glyph := pen.glyph()).numberOfContours > 0:
                        glyph.flags[0] |= flagOverlapSimple  # Its strokes cross.
                    self._drawn[character, weight] = glyph, round(source.width)
                    break
        return self._drawn[character, weight]

    def _part(self, name: str) -> TTFont:
        if name not in self._parts:
            file = self._files[f"package/files/noto-sans-sc-{name.strip('[]')}-wght-normal.woff2"]
            self._parts[name] = TTFont(io.BytesIO(file))
        return self._parts[name]

    @cached_property
    def _files(self) -> dict[str, bytes]:
        with tarfile.open(self.archive) as archive:
            return {
                file.name: archive.extractfile(file).read() for file in archive if file.isfile()
            }

    @cached_property
    def _parts_by_code(self) -> dict[int, list[str]]:
        parts: dict[int, list[str]] = {}
        for name, ranges in json.loads(self._files["package/unicode.json"]).items():
            for span in ranges.split(","):
                ends = [int(end, 16) for end in span.removeprefix("U+").split("-")]
                for code in range(ends[0], ends[-1] + 1):
                    parts.setdefault(code, []).append(name)
        return parts


def _half_widths(names: dict[int, str]) -> Iterator[str]:
    """With these a browser closes up two marks in a row, such as “）。”."""
    for marks, shift in [(OPENING, -EM // 2), (CLOSING, 0)]:
        for code in names.keys() & map(ord, marks):
            yield f"pos {names[code]} <{shift} 0 {-EM // 2} 0>;"
