"""A page's @font-face rules. They stand in the page, where figures/fonts.js can read them."""

import re
from dataclasses import dataclass
from itertools import groupby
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


def ranges(characters: set[str], among: set[str] | None = None) -> str:
    """For `unicode-range`. To be shorter, it may also take in whatever is not `among` those."""
    if among is None:
        return ",".join(f"U+{ord(character):X}" for character in sorted(characters))
    runs = ([*run] for wanted, run in groupby(sorted(among), characters.__contains__) if wanted)
    return ",".join(
        f"U+{ord(run[0]):X}" + (f"-{ord(run[-1]):X}" if run[1:] else "") for run in runs
    )


def declare(faces: list[Face], path: Path, page: str) -> str:
    rules = "\n".join(face.rule(path) for face in faces)
    styles = f'<style id="chinese-fonts">{rules}</style>' if faces else ""
    return DECLARED.sub(lambda _: f"{styles}</head>", page, count=1)
