"""A slip in the data files would otherwise only make the referee quietly worse."""

import re

from tests.referee.rulesets import RULESETS
from yatzy.engine import HOUSE_RULES, PRESETS, Rules
from yatzy.referee.datafiles import load
from yatzy.referee.matcher import ANY_BOX, OFF_TOPIC, Pattern, examples
from yatzy.referee.reading import BOXES, read
from yatzy.referee.spelling import fold
from yatzy.referee.topics import point_for_box, points, topic_of
from yatzy.referee.wording import wording

ENTRIES = load("lexicon")["concepts"]
LISTED = {concept for heading in ENTRIES for concept in heading.split("+")}


def test_every_point_has_examples_and_cues():
    taught = set(load("examples"))
    assert taught == set(load("cues")["cues"])
    assert {name for name in taught if topic_of(name) != OFF_TOPIC} == {*points(), ANY_BOX}


def test_every_box_of_every_game_has_a_word_and_a_topic():
    for preset in PRESETS.values():
        for box in preset.boxes:
            assert box.id in LISTED
            assert box.id in point_for_box(box.id).boxes


def test_cues_use_only_concepts_that_a_question_can_have():
    parts = (read(question, 5).question for _, question in examples())
    possible = LISTED.union(*(part.weights for part in parts), (f"as_{box}" for box in BOXES))
    cues, anchors = load("cues")["cues"], load("cues")["anchors"]
    texts = [text for levels in cues.values() for texts in levels.values() for text in texts]
    texts += [*anchors["together"], *anchors["alone"].values(), anchors["rule_words"]]
    patterns = map(Pattern.parse, texts)
    used = {
        name for pattern in patterns for term in (*pattern.needs, pattern.bars) for name in term
    }
    assert used - possible == set()


def test_phrases_refer_only_to_listed_concepts():
    phrases = " ".join(phrase for entry in ENTRIES.values() for phrase in entry.get("phrases", ()))
    assert set(re.findall(r"@(\w+)", phrases)) - LISTED == set()


def test_a_filler_word_has_no_other_meaning():
    def words(entry):
        return set(fold(f"{entry.get('da', '')} {entry.get('en', '')}").split())

    meaningful = set().union(*(words(entry) for name, entry in ENTRIES.items() if name != "filler"))
    assert words(ENTRIES["filler"]) & meaningful == set()


def test_every_condition_is_a_fact_under_some_rules():
    facts = set().union(*(wording(Rules.parse(ruleset), "en").facts for ruleset in RULESETS))
    conditions = load("topics")["conditions"].values()
    used = {fact for condition in conditions for listed in condition.values() for fact in listed}
    used |= {fact for point in points().values() for fact in point.verdict_with}
    assert used >= {rule.name for rule in HOUSE_RULES.values() if rule.dispute}
    assert used - facts == set()
