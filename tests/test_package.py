import ast
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from collections import Counter
from importlib.metadata import packages_distributions
from pathlib import Path

import httpx
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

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
            for path in ("/", "/static/table.js", "/static/fonts/text.woff2", "/referee?q=bonus"):
                assert httpx.get(url + path, trust_env=False).status_code == 200
        finally:
            server.terminate()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {canonicalize_name(Requirement(line).name) for line in project["dependencies"]}
    files = (ROOT / "src").rglob("*.py")
    modules = {name.partition(".")[0] for file in files for name in imported_by(file)}
    # The last two are Pyodide's own.
    modules -= {*sys.stdlib_module_names, "yatzy", "js", "pyodide"}
    libraries = packages_distributions()
    used = {canonicalize_name(libraries.get(module, [module])[0]) for module in modules}
    assert "starlette" in used
    assert used - declared == set()


def test_no_two_classes_share_a_name():
    trees = (ast.parse(file.read_bytes()) for file in (ROOT / "src").rglob("*.py"))
    classes = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    counts = Counter(each.name for each in classes)
    assert counts["Table"] == 1
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("folder", ["tests", "benchmarks", "harness"])
def test_tests_and_benchmarks_share_code_through_the_harness_alone(folder):
    sources = (file.read_text("utf-8") for file in (ROOT / folder).rglob("*.py"))
    imported = {
        name for text in sources for name in re.findall(r"(?m)^ *(?:from|import) (\w+)", text)
    }
    assert "yatzy" in imported
    assert imported & {"tests", "benchmarks"} <= {folder}


def test_every_icon_that_a_template_names_is_drawn():
    templates = ROOT / "src" / "yatzy" / "web" / "templates"
    text = "".join(file.read_text("utf-8") for file in templates.rglob("*.html"))
    drawn = re.findall(r'"([\w-]+)": "M', (templates / "parts" / "sprite.html").read_text("utf-8"))
    named = set(re.findall(r'icon\("([\w-]+)"', text))
    assert named
    assert named - set(drawn) == set()
