import pytest

from yatzy.store import database

AS_SHIPPED = database.SYNCHRONOUS


@pytest.fixture(autouse=True)
def _commits_wait_for_the_disk(monkeypatch):
    monkeypatch.setattr(database, "SYNCHRONOUS", AS_SHIPPED)
