"""Marking 60 DL hand-ins beside marking one, by the command and with its start."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from gi_core.formats.folders import write_folder
from gi_core.runs.homework.setting import assignments_of

REPEATS = 5


def seconds(folder: Path, handins: str) -> float:
    command = [sys.executable, "-m", "gi_core", "mark", folder / "solution.txt", folder / handins]
    began = time.perf_counter()
    subprocess.run([*map(str, command), "-o", folder / f"{handins}.csv"], check=True, capture_output=True)
    return time.perf_counter() - began


def main() -> None:
    """One hand-in is right. The other 59 are all wrong in different ways, which is the slower case."""
    grammars = [each.solution.encode() for each in assignments_of("trace", 60, 1)]
    files = {f"sixty/{number}.txt": grammar for number, grammar in enumerate(grammars)}
    with TemporaryDirectory() as name:
        write_folder(Path(name), files | {"solution.txt": grammars[0], "one/0.txt": grammars[0]})
        times = [(seconds(Path(name), "one"), seconds(Path(name), "sixty")) for _ in range(REPEATS)]
    one, sixty = map(median, zip(*times, strict=True))
    print(f"One hand-in: {one:.2f} s. Sixty: {sixty:.2f} s, or {sixty / one:.1f} times as long.")


if __name__ == "__main__":
    main()
