"""Install Yatzy beside this file, if that is not done yet, and start it.

python launch.py [ARGUMENTS]             as the `yatzy` command
python launch.py --test [ARGUMENTS]      run the tests, with these arguments to pytest
python launch.py --test-all [ARGUMENTS]  the same, with the other browsers, programs and languages
python launch.py --install [EXTRA]       only install

It uses the standard library alone, and an old Python gets as far as saying that it is too old.
"""

import hashlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST = (3, 11)
UNFINISHED = "unfinished"


def main(arguments: "list[str]") -> int:
    """Do as the arguments say, and give the exit code."""
    if sys.version_info < OLDEST:
        return _ask_for_newer_python()
    if arguments[:1] == ["--install"]:
        install(*arguments[1:2])
        return 0
    if arguments[:1] in (["--test"], ["--test-all"]):
        install("dev")
        return _test(arguments[1:], is_all=arguments[0] == "--test-all")
    install()
    command = [str(PYTHON), "-m", "yatzy", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows cannot replace a process. Ctrl-C reaches both, and is Yatzy's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def install(extra: str = "play") -> None:
    """Bring the environment up to date with the project's list of libraries, or exit."""
    try:
        (ROOT / "build").mkdir(exist_ok=True)
        with closing(_lock()):
            _install(extra)
    except subprocess.CalledProcessError:
        sys.exit(_text("launcher.failed"))
    except (OSError, sqlite3.Error) as error:
        sys.exit(f"{error}\n{_text('launcher.cannot_write', path=str(ROOT))}")


def _lock() -> sqlite3.Connection:
    """Against a second double-click. SQLite's lock works everywhere, and dies with its process."""
    lock = sqlite3.connect(ROOT / "build" / "install.lock", timeout=1)
    has_said_so = False
    while True:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            return lock
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if not has_said_so:
            print(_text("launcher.waiting"), flush=True)
            has_said_so = True


def _install(extra: str) -> None:
    lists = (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    wanted, stamp = hashlib.sha256(lists).hexdigest(), VENV / f".{extra}"
    found = stamp.read_text(errors="replace") if stamp.exists() else None
    is_sound = _is_sound()
    if is_sound and found == wanted:
        return
    print(_text("launcher.installing"), flush=True)
    if not is_sound:
        if VENV.exists():
            shutil.rmtree(VENV)
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    stamp.write_text(UNFINISHED)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # What an interrupted pip left half written would pass for installed.
    pip += ["--ignore-installed"] if found == UNFINISHED else []
    pip += ["--constraint", "constraints.txt", "--editable"]
    subprocess.run([*pip, "." if extra == "play" else f".[{extra}]"], cwd=ROOT, check=True)
    _point_at_source()
    for done in (stamp, VENV / ".play"):
        done.write_text(wanted)


def _is_sound() -> bool:
    """Not if making it was cut short, or if the Python that it came from is gone."""
    with suppress(OSError):
        # Pip is the last thing that a new environment gets, and its command the last of that.
        has_pip = any(PYTHON.parent.glob("pip3*"))
        return has_pip and not subprocess.run([PYTHON, "-c", ""], capture_output=True).returncode
    return False


def _point_at_source() -> None:
    """Pip's absolute path breaks if the folder moves, and on Windows if it has æ, ø or å in it."""
    for pattern in ("lib/*/site-packages/*yatzy*.pth", "Lib/site-packages/*yatzy*.pth"):
        for pointer in VENV.glob(pattern):
            pointer.write_text(os.path.relpath(ROOT / "src", pointer.parent) + "\n")


def _test(arguments: "list[str]", is_all: bool) -> int:
    # Three workers keep two cores busy, since tests also wait for servers and browsers.
    pytest = ["pytest", "--numprocesses", "3", "--dist", "worksteal", *arguments]
    programs = ["tests.programs", "--all"] if is_all else ["tests.programs"]
    environment = {**os.environ, "TEST_ALL": "1" if is_all else ""}
    for step in (programs, pytest):
        code = subprocess.call([PYTHON, "-m", *step], cwd=ROOT, env=environment)
        if code:
            return code
    return 0


def _text(key: str, **details: str) -> str:
    """Yatzy's own words need none of its libraries."""
    sys.path.insert(0, str(ROOT / "src"))
    from yatzy.i18n import Words, from_locale

    return Words(from_locale())(key, **details)


def _ask_for_newer_python() -> int:
    words = ROOT / "src" / "yatzy" / "i18n" / "words"
    code = (os.environ.get("LC_ALL") or os.environ.get("LANG") or "en")[:2]
    language = {"nn": "nb", "no": "nb"}.get(code, code)
    text = words / (language if (words / language / "no-python.txt").exists() else "en")
    sys.stderr.buffer.write((text / "no-python.txt").read_bytes())
    return 1


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
