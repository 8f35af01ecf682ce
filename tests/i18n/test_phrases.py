from datetime import date

import pytest

from yatzy import Rules, Words
from yatzy.i18n import RoughDate, printable


@pytest.mark.parametrize(
    ("field", "value", "danish", "english"),
    [
        ("{:,.1f}", -1234.56, "−1.234,6", "−1,234.6"),
        ("{:.0f}", 252.5, "253", "253"),
        ("{:.0f}", 155.5, "156", "156"),
        ("{:.1f}", 1009 / 4, "252,3", "252.3"),
        ("{:percent}", 0.125, "13 %", "13%"),
        ("{:on}", date(2026, 5, 3), "den 3. maj 2026", "on 3 May 2026"),
        ("{:on}", RoughDate(2026, 5), "i maj 2026", "in May 2026"),
        ("{:and}", [1, 2, 3], "1, 2 og 3", "1, 2 and 3"),
        ("{:or}", ["Bo"], "Bo", "Bo"),
        ("{:dice}", (3, 3, 5), "3 3 5", "3 3 5"),
        ("{:quoted}", "{name}", "»{name}«", "“{name}”"),
        ("{:percent}", 0, "0 %", "0%"),
        ("{:percent}", 0.001, "under 1 %", "under 1%"),
        ("{:percent}", 0.999, "over 99 %", "over 99%"),
        ("{:percent}", 1, "100 %", "100%"),
        ("{}", date(2026, 5, 3), "3. maj 2026", "3 May 2026"),
        ("{}", Rules.parse("yahtzee").box("yatzy"), "Yahtzee", "Yahtzee"),
    ],
)
def test_each_language_writes_values_its_own_way(field, value, danish, english):
    assert Words("da").format(field, value).replace("\N{NO-BREAK SPACE}", " ") == danish
    assert Words("en").format(field, value) == english


def test_only_one_is_singular():
    texts = [Words("en")("format.points", count=count) for count in (0, 1, 2)]
    assert texts == ["0 points", "1 point", "2 points"]


def test_the_danish_pad_has_its_usual_names():
    assert ", ".join(map(Words("da").box, Rules().boxes)) == (
        "Enere, Toere, Treere, Firere, Femmere, Seksere, Et par, To par, Tre ens, Fire ens, "
        "Lille straight, Stor straight, Hus, Chance, Yatzy"
    )


def test_typed_text_is_cut_short_and_cannot_steer_a_terminal():
    assert printable("Åse\x1b\n\N{RIGHT-TO-LEFT OVERRIDE}") == "Åse" + "\ufffd" * 3
    assert printable("abcdef", 3) == "abc…"
