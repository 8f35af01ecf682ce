"""The launchers, with real pip and a real environment, around a Yatzy that needs no libraries."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.servers import eventually
from yatzy.i18n import LANGUAGES

ROOT = Path(__file__).parents[2]
WORDS = ROOT / "src" / "yatzy" / "i18n" / "words"
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
# It makes what hatchling makes: a wheel that points at the source by its absolute path.
BACKEND = """
import os, pathlib, time, zipfile

def build_editable(folder, *_, **__):
    if os.path.exists("hang"):
        os.rename("hang", "hanging")
        time.sleep(300)
    with zipfile.ZipFile(f"{folder}/yatzy-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("_yatzy.pth", os.path.abspath("src"))
        info = "yatzy-1.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\\nName: yatzy\\nVersion: 1")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(f"{info}/RECORD", "")
    return "yatzy-1-py3-none-any.whl"
"""
MAIN = "import sys; print('started with', sys.argv[1:]); sys.exit('--fail' in sys.argv)"

needs_sh = pytest.mark.skipif(os.name == "nt", reason="the Mac's launcher needs a POSIX shell")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Søren & Åses spil (æ)"
    unneeded = shutil.ignore_patterns("web", "referee", "phone", "__pycache__")
    shutil.copytree(ROOT / "src", folder / "src", ignore=unneeded)
    for name in ("launch.py", "Yatzy-Mac.command"):
        shutil.copy(ROOT / name, folder)
    files = {"pyproject.toml": PROJECT, "backend.py": BACKEND, "src/yatzy/__main__.py": MAIN}
    for name, text in {**files, "constraints.txt": ""}.items():
        (folder / name).write_text(text)
    return folder


def double_click(folder, *arguments, language="da_DK.UTF-8", path=None):
    path = path or os.pathsep.join([str(Path(sys.executable).parent), os.defpath])
    return subprocess.Popen(
        [folder / "Yatzy-Mac.command", *arguments],
        cwd=folder.parent,
        env={"PATH": path, "LANG": language, "PIP_NO_INDEX": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        start_new_session=True,
    )


def output(window):
    return window.communicate(timeout=300)[0]


@needs_sh
def test_it_installs_once_whatever_interrupts_it_and_starts_from_any_folder(folder):
    # An environment that never got its pip, and then an install that is killed.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / ".venv"], check=True)
    (folder / "hang").touch()
    first = double_click(folder)
    try:
        eventually((folder / "hanging").exists)
        second = double_click(folder, "--port", "8 0")
        assert "i et andet vindue" in second.stdout.readline()
    finally:
        os.killpg(first.pid, signal.SIGKILL)
    assert "Yatzy bliver installeret" in output(first)
    assert output(second).endswith("started with ['--port', '8 0']\n")

    moved = folder.rename(folder.with_name("flyttet på plads"))
    assert output(double_click(moved)) == "started with []\n"
    assert output(double_click(moved, "--fail")).endswith("[Enter] ")

    (moved / "constraints.txt").write_text("not a requirement")
    *_, reason, _, prompt = output(double_click(moved)).splitlines()
    assert (reason.partition(";")[0], prompt) == ("Yatzy kunne ikke installeres", "[Enter] ")


@needs_sh
@pytest.mark.skipif(sys.platform == "darwin", reason="the launcher would find this Mac's Python")
@pytest.mark.parametrize("language", [*LANGUAGES, "fi"])
def test_without_a_new_enough_python_it_says_where_to_get_one(tmp_path, language):
    for tool in ("dirname", "cat", "uname"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    (tmp_path / "python3").symlink_to(shutil.which("false"))
    said = output(double_click(ROOT, language=f"{language}_XX.UTF-8", path=str(tmp_path)))
    text = WORDS / (language if language in LANGUAGES else "en") / "no-python.txt"
    assert said == text.read_text(encoding="utf-8") + "\n[Enter] "
    assert "python.org" in said


def test_each_launcher_has_the_line_endings_that_its_shell_needs():
    windows = (ROOT / "Yatzy-Windows.cmd").read_bytes()
    assert windows.isascii()
    assert windows.count(b"\r\n") == windows.count(b"\n")
    assert b"\r" not in (ROOT / "Yatzy-Mac.command").read_bytes()
