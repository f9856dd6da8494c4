"""`python -m benchmarks [NAME...]` prints a table of speeds and sizes. Keep the machine idle meanwhile."""

import os
import platform
import subprocess
import sys

NAMES = (
    "main_commands",
    "solver",
    "bowling",
    "value",
    "strategy",
    "research",
    "report",
    "runs",
    "lastword",
    "strength",
    "boards",
    "coach",
    "service",
)

# On Linux a child's peak memory starts from its parent's, so each part gets a small new parent.
_PRINT_ROWS = """
from benchmarks.{} import measure
if __name__ == "__main__":
    for row in measure():
        print("|", " | ".join(row), "|", flush=True)
"""


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in NAMES]:
        sys.exit(f"There is no benchmark {unknown[0]!r}; choose among {', '.join(NAMES)}.")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| What | Measured | Target |\n|---|---|---|", flush=True)
    for name in names or NAMES:
        subprocess.run([sys.executable, "-c", _PRINT_ROWS.format(name)], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
