"""The examples in the docs are true, and nothing public is left out of them."""

import doctest
import re
import shlex
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

import yatzy as package
from yatzy.cli.app import build_app
from yatzy.engine import HOUSE_RULES, PRESETS
from yatzy.tables.protocol import ApiCommand
from yatzy.web.schemas import PlayerState, State

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}
COMMANDS = [
    (command, output)
    for text in TEXTS.values()
    for command, output in re.findall(r"```console\n\$ yatzy (.*)\n((?s:.*?))```", text)
]
PROMISED = {
    (module, name)
    for module, names in re.findall(r"^\| `(yatzy[\w.]*)` \| (.*?) \|", TEXTS["api.md"], re.M)
    for name in re.findall(r"\w+", names)
}


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if "```python" in text])
def test_python_examples(name, site):
    blocks = "\n".join(re.findall(r"```python\n(.*?)```", TEXTS[name], re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(blocks, {"SERVER": site.local_url}, name, "", 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted
    assert not failed


@pytest.mark.parametrize(("command", "shown"), COMMANDS, ids=[line for line, _ in COMMANDS])
def test_command_examples(yatzy, command, shown):
    run = yatzy(*shlex.split(command))
    assert run.returncode == 0, run.stderr
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(shown, run.stdout, flags), run.stdout


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", TEXTS[name]):
        target = PAGES[name].parent / path if path else PAGES[name]
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", TEXTS[target.name], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_every_command_and_option_is_documented():
    common, *sections = TEXTS["cli.md"].split("\n## yatzy ")
    documented = {section.split()[0]: common + section for section in sections}
    commands = get_command(build_app()).commands
    assert set(documented) == set(commands)
    for name, command in commands.items():
        flags = [flag for option in command.params for flag in option.opts if flag[0] == "-"]
        assert [flag for flag in flags if flag not in documented[name]] == []


def test_the_api_is_documented(client):
    paths = client.get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    commands = get_args(get_args(ApiCommand)[0])
    types = [get_args(command.model_fields["type"].annotation)[0] for command in commands]
    names = [*routes, *types, *State.model_fields, *PlayerState.model_fields]
    assert [name for name in names if f"`{name}`" not in TEXTS["api.md"]] == []


def test_every_promised_name_can_be_imported():
    assert {name for module, name in PROMISED if module == "yatzy"} == set(package.__all__)
    assert [pair for pair in PROMISED if not hasattr(import_module(pair[0]), pair[1])] == []


def test_the_docs_show_no_name_that_is_not_promised():
    text = "\n".join(text for name, text in TEXTS.items() if name != "CHANGELOG.md")
    lines = re.findall(r"from (yatzy[\w.]*) import (.*)", text)
    imported = {(module, name) for module, names in lines for name in names.split(", ")}
    assert imported - PROMISED == set()
    packages = "|".join(folder.parent.name for folder in ROOT.glob("src/yatzy/*/__init__.py"))
    dotted = set(re.findall(rf"\byatzy\.(?:{packages})(?:\.\w+)*", text))
    assert dotted - {module for module, _ in PROMISED} - set(map(".".join, PROMISED)) == set()


def test_the_files_that_the_guides_point_to_exist():
    folders = ("src", "tests", "phone_build", "font_build")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*")]
    guides = TEXTS["architecture.md"] + TEXTS["phone.md"] + TEXTS["phone-each.md"]
    named = re.findall(r"`([\w/]+\.(?:py|js|mjs))`", guides)
    missing = [name for name in named if not any(file.endswith(f"/{name}") for file in files)]
    assert [name for name in missing if not (ROOT / name).exists()] == []


def test_every_game_and_house_rule_is_documented():
    assert [name for name in [*PRESETS, *HOUSE_RULES] if f"`{name}" not in TEXTS["rules.md"]] == []
