"""The project at an earlier commit, to measure beside this one."""

import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent.parent


@contextmanager
def checked_out(commit):
    archive = subprocess.run(["git", "archive", commit], cwd=HERE, check=True, capture_output=True)
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        yield Path(folder)


def run_module(tree, *arguments):
    """What `python -m` prints in that tree, with this environment's libraries."""
    return subprocess.run(
        [sys.executable, "-m", *map(str, arguments)],
        cwd=tree,
        env=os.environ | {"PYTHONPATH": str(tree / "src"), "PYTHONDONTWRITEBYTECODE": ""},
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    ).stdout
