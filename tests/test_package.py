import os
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_and_serves_from_another_folder(tmp_path, home):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
        packed = set(wheel.namelist())
    sources = (ROOT / "src").rglob("*.*")
    wanted = {file.relative_to(ROOT / "src").as_posix() for file in sources}
    assert {name for name in wanted if "__pycache__" not in name} <= packed

    script = "import yatzy, yatzy.cli; print(yatzy.__file__, flush=True); yatzy.cli.main()"
    with subprocess.Popen(
        [sys.executable, "-c", script, "--no-browser", "--port", "0"],
        cwd=home,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "installed")},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert "installed" in server.stdout.readline()
            url = server.stdout.readline().split()[-1]
            for path in ("/", "/static/table.js", "/referee?q=bonus"):
                assert httpx.get(url + path, trust_env=False).status_code == 200
        finally:
            server.terminate()
