"""A slip in the data files would otherwise only make the referee quietly worse."""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import yatzy
from referee_training import build, network
from referee_training.generator import sections
from tests.referee.rulesets import RULESETS
from yatzy.engine import PRESETS, Rules
from yatzy.i18n import LANGUAGES, Words
from yatzy.referee.classifier import MODEL_FILE, Matrix, Model, model
from yatzy.referee.parser import parse
from yatzy.referee.topics import claims, load, point_for_box, points
from yatzy.referee.wording import wording

TAUGHT = [language for language in LANGUAGES if sections(language)]


def test_the_model_is_up_to_date():
    about = json.loads(MODEL_FILE.read_bytes().partition(b"\n")[0])
    assert about["fingerprint"] == build.fingerprint(), "run: python -m referee_training"


def test_the_model_fits_a_phone():
    assert len(MODEL_FILE.read_bytes()) < 3_000_000


def test_every_point_and_claim_is_taught():
    taught = {label[:-1] for label in model().labels}
    taught |= {claims()[name].point for name in taught & set(claims())}
    assert {*points(), *claims()} - taught == set()


@pytest.mark.parametrize("language", TAUGHT)
def test_every_box_is_read_by_its_name_and_has_a_topic(language):
    for preset in PRESETS.values():
        for box in preset.boxes:
            assert parse(Words(language).box(box), preset.dice, language).boxes == (box.id,)
            assert box.id in point_for_box(box.id).boxes


def test_every_condition_is_a_fact_under_some_rules():
    facts = set().union(*(wording(Rules.parse(ruleset), "en").facts for ruleset in RULESETS))
    conditions = load("topics")["conditions"].values()
    used = {fact for condition in conditions for listed in condition.values() for fact in listed}
    used |= {fact for point in points().values() for fact in point.verdict_with}
    for claim in claims().values():
        used |= {*claim.when, *claim.unless, claim.needs, claim.maybe, *claim.number.split()[1:]}
    assert used - facts == {""}


def test_packed_rows_multiply_like_plain_numbers():
    random = Random(1)
    rows = [
        [random.choice([-127, 127, random.randint(-127, 127)]) for _ in range(9)]
        for _ in range(400)
    ]
    vector = [random.uniform(-3, 3) for _ in range(399)]
    matrix = Matrix(bytes(weight + 128 for row in rows for weight in row), 9, 0.01)
    plain = [
        sum(x * w for x, w in zip([*vector, 1], column, strict=True)) / 100
        for column in zip(*rows, strict=True)
    ]
    assert matrix(vector) == pytest.approx(plain, abs=0.02)


def test_training_learns_what_only_the_order_of_words_tells(monkeypatch):
    for name, value in {"epochs": 30, "networks": 1, "filters": 24, "hidden": 24}.items():
        monkeypatch.setitem(network.SETTINGS, name, value)
    monkeypatch.setattr(build, "fingerprint", lambda: "")
    cases = {"can not": "strike+", "not can": "strike-", "can can": "bonus?"}
    words = {text: [(word,) for word in text.split()] for text in cases}
    lessons = [((build.START, *words[text], build.END), label) for text, label in cases.items()]
    learned = Model(build.train(lessons * 120))
    assert all(learned.chances(words[text])[label] > 0.9 for text, label in cases.items())


def test_a_language_with_clashing_words_or_none_does_no_harm(tmp_path):
    shutil.copytree(Path(yatzy.__file__).parent, tmp_path / "yatzy")
    words = tmp_path / "yatzy/i18n/words"
    (words / "xx").mkdir()
    (words / "yy/referee").mkdir(parents=True)
    clash = '[means]\n9 = "fem"\nchance = "hus"\nunheard_of = "som"\n[phrases]\nones = ["", "9 9"]'
    (words / "yy/referee/words.toml").write_text(clash, encoding="utf-8")
    code = """
import sys, yatzy.referee
assert yatzy.referee.__file__.startswith(sys.argv[1])
for language in ("da", "xx", "yy"):
    ruling = yatzy.referee.ask("må jeg skrive fem seksere som hus", "five-as-house", language)
    assert (ruling.reply, ruling.dice) == ("yes", (6,) * 5)
    yatzy.referee.ask("fem fem som hus", "classic", language)
assert "numpy" not in sys.modules
"""
    script = f"import sys; sys.path.insert(0, sys.argv[1]){code}"
    assert subprocess.run([sys.executable, "-c", script, str(tmp_path)]).returncode == 0
