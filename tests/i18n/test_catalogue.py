"""Nothing lacks words. These tests cover every words file and every module."""

import ast
import re
import tomllib
from collections import defaultdict
from pathlib import Path
from string import Formatter

import pytest

import yatzy
from yatzy import Rules, Words
from yatzy.engine import HOUSE_RULES, PRESETS
from yatzy.i18n import LANGUAGES
from yatzy.i18n.catalogue import catalogue, flatten, own_texts

SOURCE = Path(yatzy.__file__).parent


def fields(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_every_key_and_no_others(language):
    texts = own_texts(language)
    assert texts.keys() ^ own_texts("en").keys() == set()
    assert [key for key, text in texts.items() if not text] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_fills_in_the_same_fields(language):
    # Typer words its own usage errors in English.
    differing = [
        key
        for key, text in own_texts(language).items()
        if not key.startswith("cli.usage.") and fields(text) != fields(catalogue("en")[key])
    ]
    assert differing == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_defined_in_two_files(language):
    files = defaultdict(list)
    for path in (SOURCE / "i18n" / "words" / language).glob("*.toml"):
        for key, _ in flatten(tomllib.loads(path.read_text(encoding="utf-8"))):
            files[key].append(path.name)
    assert files.keys() == own_texts(language).keys()
    assert {key: names for key, names in files.items() if len(names) > 1} == {}


def last_name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def spelled_out(node):
    """The strings that an argument can be, where the source shows them."""
    if isinstance(node, ast.IfExp):
        return spelled_out(node.body) + spelled_out(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def error_classes(nodes):
    """The names of `YatzyError` and all that descend from it."""
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    names = {"YatzyError"}
    while more := {c.name for c in classes if names & set(map(last_name, c.bases))} - names:
        names |= more
    return names


@pytest.fixture(scope="module")
def sayings():
    """Each place that makes an error or a note: the key of its text, and the details it gives."""
    trees = (ast.parse(path.read_text(encoding="utf-8")) for path in SOURCE.rglob("*.py"))
    nodes = [node for tree in trees for node in ast.walk(tree)]
    sections = dict.fromkeys(error_classes(nodes), "error") | {"Note": "note"}
    return [
        (f"{sections[last_name(node.func)]}.{code}", {keyword.arg for keyword in node.keywords})
        for node in nodes
        if isinstance(node, ast.Call) and last_name(node.func) in sections and node.args
        for code in spelled_out(node.args[0])
    ]


def test_every_error_and_note_has_words(sayings):
    keys = {key for key, _ in sayings}
    assert {"error.bad_dice", "error.game_over", "error.name_empty", "note.which_game"} <= keys
    assert keys - catalogue("en").keys() == set()


def test_no_note_has_words_that_nothing_uses(sayings):
    notes = {key.removesuffix(".one") for key in catalogue("en") if key.startswith("note.")}
    assert notes - {key for key, _ in sayings} == set()


def test_no_text_is_left_that_nothing_shows():
    """The source spells a key out, or spells out both its beginning and the part that follows."""
    files = [path for path in SOURCE.rglob("*") if path.suffix in (".py", ".html", ".js")]
    files += [Path(__file__).parents[2] / name for name in ("launch.py", "phone_build/pages.py")]
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    quoted = set(re.findall(r"""(?<=["'`])[\w.-]+(?=["'`])""", source))
    beginnings = set(re.findall(r"""["'`](\w+\.[\w.-]*)(?:\$?{|%d|["'] ~)""", source))
    names = {"", *re.findall(r"[\w-]+", source), *re.findall(r"[^\W_]+", source)}
    # These keys are computed, or named in data files or by Typer.
    computed = ("cli.usage.", "coach.dice.", "language.", "pattern.", "pays.", "referee.")
    # The phone's scripts are given a section, and leave out its name.
    computed += ("phone.", "join.")

    def is_used(key):
        rests = (key.removeprefix(start) for start in beginnings if key.startswith(start))
        return key in quoted or any(rest.lstrip("_").partition(".")[0] in names for rest in rests)

    keys = {key.removesuffix(".one").removeprefix("on_phone.") for key in own_texts("en")}
    assert [key for key in keys if not key.startswith(computed) and not is_used(key)] == []


def test_every_error_and_note_gives_the_details_that_its_words_need(sayings):
    lacking = [
        (key, field)
        for key, details in sayings
        # None stands for `**details`, which the source does not show.
        if None not in details
        for field in fields(catalogue("en").get(key, ""))
        if field.partition(".")[0].partition("[")[0] not in details
    ]
    assert lacking == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("ruleset", [*PRESETS, "five-as-house+four-as-two-pairs+yatzy-pips"])
def test_every_box_has_a_name_of_its_own_a_pattern_and_a_payout(language, ruleset):
    words, rules = Words(language), Rules.parse(ruleset)
    assert words.base(rules)
    assert len({words.box(box) for box in rules.boxes}) == len(rules.boxes)
    for box in rules.boxes:
        assert words.needs(box)
        assert words.pays(box)
        assert not box.fixed or str(box.fixed) in words.pays(box)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rule", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_every_setting_of_a_house_rule_has_words_of_its_own(language, rule):
    words = Words(language)
    choices = [
        Rules(base=rule.bases[0], **{rule.field_name: setting}) for setting in rule.values or [True]
    ]
    assert words.rule(rule)
    assert len({words.rule_label(rule, rules) for rules in choices}) == len(choices)
    assert len({words.rule_text(rule, rules) for rules in choices}) == len(choices)


def test_a_text_for_the_phone_stands_in_for_one_that_exists():
    texts = catalogue("en")
    replaced = {key.removeprefix("on_phone.") for key in texts if key.startswith("on_phone.")}
    assert replaced
    assert replaced - texts.keys() == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_line_can_break_between_a_number_and_its_percent_sign(language):
    assert [key for key, text in own_texts(language).items() if " %" in text] == []
