import sys

import pytest

from harness.stored import history_of, rewrite
from tests.conftest import new_home
from tests.servers import serving
from yatzy.cli.app import main


@pytest.fixture(scope="module")
def _server(tmp_path_factory, value_tables):
    with serving(new_home(tmp_path_factory.mktemp("history"), value_tables)) as running:
        yield running


@pytest.fixture
def site(_server, home, monkeypatch):
    """One server for each module, emptied for each test, with its folder as `YATZY_HOME`."""
    monkeypatch.setenv("YATZY_HOME", str(_server.settings.home))
    for name in ("games", "people", "looks", "emptied_games", "former_names", "merges"):
        rewrite(_server.database, f"DELETE FROM {name}")
    return _server


@pytest.fixture
def history(site):
    return history_of(site)


@pytest.fixture
def run(home, tmp_path, monkeypatch, capsys):
    """The command in this process, which is quicker: its exit code, output and error."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["yatzy", *map(str, arguments), "--lang", "en"])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return command
