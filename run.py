"""Set up gi-explorer in .venv, then open the app or run the tests. Needs only Python 3.11 or later.

python3 run.py          opens the app; other arguments go to gi-explorer
python3 run.py test     runs the tests; other arguments go to pytest
"""

import contextlib
import importlib.util
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
ON_ALL_CORES = "--numprocesses=logical", "--maxprocesses=4", "--dist=worksteal"


def install(extras: str) -> None:
    """Does nothing, and so needs no network, if pyproject.toml is as it was at the last install."""
    stamp = VENV / f"installed{extras}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    # Debian and Ubuntu leave ensurepip out of Python. The system's pip can then fill the environment.
    own_pip = importlib.util.find_spec("ensurepip") is not None
    if not own_pip and importlib.util.find_spec("pip") is None:
        sys.exit("This Python has no pip. On Debian or Ubuntu, run: sudo apt install python3-venv")
    print("Installing into .venv. This takes a minute, the first time only.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(VENV, with_pip=own_pip, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    if subprocess.call([*pip, "install", "--quiet", "--editable", f"{ROOT}{extras}"]):
        sys.exit("The install failed: see pip's message above.")
    # pip compiles all but an editable package, and each worker process imports this one.
    subprocess.call([PYTHON, "-m", "compileall", "-q", ROOT / "gi_core"])
    stamp.write_bytes(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"gi-explorer needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", *ON_ALL_CORES, *arguments[1:]], cwd=ROOT)
    install("")
    command = [str(PYTHON), "-m", "gi_core", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the app
    return subprocess.call(command)


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        sys.exit(main(sys.argv[1:]))
