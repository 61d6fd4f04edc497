"""A page's @font-face rules. They stand in the page, where figures/fonts.js can read them."""

import re
from dataclasses import dataclass
from pathlib import Path

from book._sphinx.fonts.files import address

DECLARED = re.compile(r'(?:<style id="chinese-fonts">[^<]*</style>)?</head>')


@dataclass(frozen=True)
class Face:
    family: str
    weight: int
    file: Path
    ranges: str

    def rule(self, page: Path) -> str:
        return (
            f'@font-face{{font-family:"{self.family}";font-weight:{self.weight};font-display:swap;'
            f"src:url({address(self.file, page)});unicode-range:{self.ranges}}}"
        )


def ranges(characters: set[str]) -> str:
    return ",".join(f"U+{ord(character):X}" for character in sorted(characters))


def declare(faces: list[Face], path: Path, page: str) -> str:
    """Of two faces that have a character, a browser fetches the later."""
    rules = "\n".join(face.rule(path) for face in faces)
    styles = f'<style id="chinese-fonts">{rules}</style>' if faces else ""
    return DECLARED.sub(lambda _: f"{styles}</head>", page, count=1)
