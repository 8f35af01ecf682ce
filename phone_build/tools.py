"""The build's own folder, and the programs that it installs there."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

HERE = Path(__file__).parent
PACKAGE = HERE.parent / "src" / "yatzy"
WORK = HERE.parent / "build" / "phone"


def cached_folder(
    name: str, inputs: list[Path], make: Callable[[Path], None], key: str = ""
) -> Path:
    """A folder that `make` fills, and that is kept until one of `inputs` or `key` changes."""
    folder, stamp = WORK / name, WORK / f"{name}.stamp"
    digest = sha256(key.encode())
    for file in inputs:
        digest.update(file.name.encode() + file.read_bytes())
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == digest.hexdigest()):
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(digest.hexdigest())
    return folder


def node_modules() -> Path:
    """Pyodide and esbuild, from npm, as the lock file pins them."""
    return _npm_install("npm", "--omit=dev")


def run_node(script: str, *arguments: object) -> None:
    """Run one of the build's scripts. Its first argument is where the npm packages are."""
    command = [_program("node"), HERE / script, node_modules(), *arguments]
    subprocess.run(list(map(str, command)), check=True)


def run_biome(*arguments: str) -> int:
    """Run Biome on the project, and give its exit status."""
    # It is large, and has a folder of its own so that building the app need not fetch it.
    biome = _npm_install("biome", "--include=dev") / "@biomejs" / "biome" / "bin" / "biome"
    command = [_program("node"), str(biome), *arguments]
    return subprocess.run(command, cwd=HERE.parent, check=False).returncode


def _npm_install(name: str, selection: str) -> Path:
    pins = [HERE / "package.json", HERE / "package-lock.json"]

    def install(folder: Path) -> None:
        for pin in pins:
            shutil.copy(pin, folder)
        quietly = ["--ignore-scripts", "--no-audit", "--no-fund", "--silent"]
        subprocess.run([_program("npm"), "ci", selection, *quietly], cwd=folder, check=True)

    return cached_folder(name, pins, install) / "node_modules"


def _program(name: str) -> str:
    missing = "Building the phone app and checking the scripts need Node.js 18 or newer."
    return shutil.which(name) or sys.exit(missing)
