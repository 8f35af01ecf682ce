import gc
import os
import signal
from functools import partial

import pytest
from hypothesis import HealthCheck, settings

from tests import warm
from yatzy.server import runner
from yatzy.store import database

# Its threads spin, and so take a core from the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# `make test-all` sets this.
IS_ALL = bool(os.environ.get("TEST_ALL"))
# `FUZZ=20000 make test` turns the seeded property tests into a longer, unseeded run.
FUZZ = int(os.environ.get("FUZZ", "0"))
settings.register_profile(
    "yatzy",
    max_examples=FUZZ or 100,
    derandomize=not FUZZ,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("yatzy")


def pytest_sessionstart():
    # Collecting garbage at Python's usual pace walks all the loaded code again and again.
    gc.set_threshold(50_000)
    # A run in a script's background ignores Ctrl-C, and so would the commands that we send it to.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    kept, left = [], []
    for item in items:
        needs = item.get_closest_marker("needs")
        if not IS_ALL and (needs or item.get_closest_marker("slow")):
            left.append(item)
            continue
        if needs and not (program := needs.args[0]).find():
            item.add_marker(pytest.mark.skip(reason=f"{program.name} is not installed"))
        kept.append(item)
    config.hook.pytest_deselected(items=left)
    items[:] = kept


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _shortcuts():
    """Jobs start in warm processes, and commits do not wait for the disk. `store` has them wait."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runner._SPAWN, "Process", warm.Process)
        patch.setattr(database, "SYNCHRONOUS", "OFF")
        yield


@pytest.fixture(scope="session")
def value_tables(tmp_path_factory, worker_id):
    """One folder of value tables for the whole run, so that each ruleset is solved once."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "value-tables"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session", autouse=True)
def _never_the_real_home(tmp_path_factory, value_tables):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("YATZY_HOME", str(new_home(tmp_path_factory.mktemp("home"), value_tables)))
        patch.setenv("LC_ALL", "C.UTF-8")
        # Nor is the real desktop asked to stay awake.
        patch.setenv("WAKEPY_FAKE_SUCCESS", "yes")
        yield


def new_home(folder, value_tables):
    folder.mkdir(exist_ok=True)
    (folder / "value-tables").symlink_to(value_tables, target_is_directory=True)
    return folder


@pytest.fixture
def home(tmp_path, monkeypatch, value_tables):
    """A data folder with no games in it, as `YATZY_HOME`."""
    folder = new_home(tmp_path / "home", value_tables)
    monkeypatch.setenv("YATZY_HOME", str(folder))
    return folder


@pytest.fixture
def yatzy(home, tmp_path):
    """Run the real command in a process of its own."""
    return partial(warm.run_yatzy, cwd=tmp_path)


@pytest.fixture
def cold_yatzy(yatzy):
    """As `yatzy`, in a Python that starts afresh."""
    return partial(yatzy, is_cold=True)


@pytest.fixture
def site(home):
    """A running server on an empty data folder."""
    from tests.servers import serving

    with serving(home) as running:
        yield running


@pytest.fixture
def client(site):
    from tests.servers import client_for

    with client_for(site) as http:
        yield http
