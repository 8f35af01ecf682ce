import pickle

import pytest

from tests.engine.moves import enter, real
from yatzy import IllegalMove, InvalidInput, Rules


@pytest.mark.parametrize(
    ("kind", "mistake"),
    [
        (InvalidInput, lambda: Rules.parse("forsed")),
        (IllegalMove, lambda: real().undo()),
        (IllegalMove, lambda: enter(real(), fives=12)),
        (IllegalMove, lambda: enter(real("forced"), chance=12)),
    ],
)
def test_an_error_survives_pickling(kind, mistake):
    with pytest.raises(kind) as caught:
        mistake()
    error = caught.value
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), copy.code, copy.details) == (kind, error.code, error.details)
    assert str(copy) == str(error)


def test_bad_input_is_a_value_error_that_reads_as_english():
    with pytest.raises(ValueError, match="That takes 5 dice, not 2"):
        Rules().scores([1, 2])
