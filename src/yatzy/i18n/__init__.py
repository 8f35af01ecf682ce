"""Danish and English. The texts are in `words/*.toml`, both languages side by side."""

from yatzy.engine import YatzyError
from yatzy.i18n.language import LANGUAGES, Language, from_header, from_locale
from yatzy.i18n.phrases import Words, printable

__all__ = ["LANGUAGES", "Language", "Words", "from_header", "from_locale", "printable"]

YatzyError.wording = Words("en").error
