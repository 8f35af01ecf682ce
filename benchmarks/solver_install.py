"""The size of an install, and where it finds wheels: `python -m benchmarks.solver_install`."""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import verdict

PLATFORMS = (
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-pc-windows-msvc",
    "aarch64-unknown-linux-gnu",
)
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
PINS = ("--constraint", "constraints.txt")


def main() -> None:
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        install = [python, "-I", "-m", "pip", "install", "--quiet"]
        empty = megabytes(folder)
        subprocess.run([*install, *PINS, "."], check=True)
        size = megabytes(folder) - empty
        print(f"install: {size:.0f} MB, beside pip's {empty:.0f};", verdict("200 MB", size < 200))
        # Unlike pip, uv reads environment markers as another platform would.
        subprocess.run([*install, "uv"], check=True)
        missing = [each for each in product(PLATFORMS, PYTHONS) if not has_wheels(python, *each)]
        print(f"no wheels for: {missing or 'none'};", verdict("all platforms", not missing))


def megabytes(folder: str) -> float:
    return sum(path.lstat().st_size for path in Path(folder).rglob("*") if path.is_file()) / 1e6


def has_wheels(python: Path, platform: str, version: str) -> bool:
    resolve = [python, "-m", "uv", "pip", "compile", "pyproject.toml", *PINS, "--only-binary=:all:"]
    target = ["--python", python, "--python-platform", platform, "--python-version", version]
    return subprocess.run([*resolve, *target], capture_output=True).returncode == 0


if __name__ == "__main__":
    main()
