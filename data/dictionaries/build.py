"""Build the three word lists, and the notice that goes with them, from Debian's `scowl` package.

Usage: python data/dictionaries/build.py [SCOWL_LISTS [SCOWL_README]]
"""

import gzip
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
SIZES = {"common": 50, "standard": 70, "large": 80}
PLAYABLE = re.compile(r"(?=.*[aeiouy])[a-z]{2,9}")  # the vowel drops "cs", "kb" and the like


def scowl_words(lists: Path, size: int) -> set[str]:
    files = [*lists.glob("english-words.*"), *lists.glob("american-words.*")]
    if not files:
        sys.exit(f"There are no SCOWL lists in {lists}; install the package scowl.")
    texts = (file.read_text(encoding="utf-8") for file in files if int(file.suffix[1:]) <= size)
    return {word for text in texts for word in text.split() if PLAYABLE.fullmatch(word)}


def slurs() -> set[str]:
    lines = (HERE / "slurs.exclude").read_text(encoding="utf-8").splitlines()
    return {word for line in lines if not line.startswith("#") for word in line.split()}


def notice(readme: Path) -> str:
    text = gzip.decompress(readme.read_bytes()).decode("utf-8")
    return text[text.index("COPYRIGHT, SOURCES, and CREDITS:") : text.index("FUTURE PLANS:")].rstrip() + "\n"


def build(lists: str = "/usr/share/dict/scowl", readme: str = "/usr/share/doc/scowl/README.gz") -> None:
    for name, size in SIZES.items():
        words = scowl_words(Path(lists), size)
        kept = sorted(words - slurs())
        (HERE / f"{name}.txt").write_bytes("".join(f"{word}\n" for word in kept).encode())
        print(f"{name}: {len(words):,} words, {len(kept):,} without slurs")
    (HERE / "SCOWL-COPYRIGHT").write_bytes(notice(Path(readme)).encode())


if __name__ == "__main__":
    build(*sys.argv[1:])
