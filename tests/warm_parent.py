"""What the processes of `warm.py` find loaded. Not `yatzy.cli`: it picks a language as it loads."""

import gc
from importlib import import_module

from yatzy.i18n import LANGUAGES
from yatzy.i18n.catalogue import catalogue
from yatzy.server.serving import app

LIBRARIES = (
    "httpx",
    "openpyxl",
    "rich.console",
    "rich.table",
    "typer",
    "typer.rich_utils",
    "wasmtime",
)
OURS = ("coach.jobs", "solver.simulation", "solver.solve")

for name in (*LIBRARIES, *(f"yatzy.{name}" for name in OURS)):
    import_module(name)
app().load_all()
for language in LANGUAGES:
    catalogue(language)
gc.freeze()
