"""Hints, reviews and the worth of house rules, in words. Light to import."""

from collections import Counter
from typing import Literal

from yatzy.coach.results import (
    ENDGAME_BOXES,
    LONG_SHOT,
    UNSEEN,
    Aim,
    Alternative,
    Hint,
    Mistake,
    Move,
    PlayerReview,
    Review,
    RuleWorth,
    Status,
)
from yatzy.engine import YATZY, Dice, Rules
from yatzy.i18n import Words
from yatzy.solver.limits import game_error, is_exact
from yatzy.solver.odds_text import at_least_text, faces_text
from yatzy.solver.shape import EXACT_BOXES

# As an order, or within a sentence: "Behold sekseren" or "at beholde sekseren".
Form = Literal["move", "to_move"]
# The texts that give reasons for a move to make, and the same for a choice that is over.
_Tense = Literal["why", "why_then"]


def move_text(
    move: Move,
    rules: Rules,
    words: Words,
    points: int | None,
    dice: Dice,
    form: Form = "move",
    saved: int = 0,
) -> str:
    """Such as "Behold sekseren", "Skriv 23 i Hus" or "Streg Hus". Every surface words a move here.

    `points` is what a box is given, and `dice` is the roll that the move is made with. Any `saved`
    rolls are mentioned with a box.
    """
    if move.box is not None:
        kind = "points" if points else "strike"
        text = words(f"coach.{form}.{kind}", box=rules.box(move.box), points=points)
        return words(f"coach.{form}.and_save", move=text, count=saved) if saved else text
    if not move.keep:
        return words(f"coach.{form}.roll_all")
    return words(f"coach.{form}.keep", keep=_dice_text(move.keep, dice, words))


def _dice_text(keep: Dice, dice: Dice, words: Words) -> str:
    """Such as "de to femmere og sekseren". A run of single dice is said by its numbers."""
    if len(keep) == len(set(keep)) > 2:
        return words.listed(keep)
    return words.listed(
        faces_text("the" if count == dice.count(face) else "some", face, count, words)
        for face, count in Counter(keep).most_common()
    )


def cost_text(option: Alternative, hint: Hint, words: Words) -> str:
    """What an alternative costs, and its chance when the hint goes by one."""
    cost = words("coach.cost.some" if option.cost >= UNSEEN else "coach.cost.none", n=option.cost)
    if option.chance is None:
        return cost
    key = "coach.cost.to_win" if hint.to_win else "coach.cost.target"
    return words(key, cost=cost, chance=option.chance)


def option_text(option: Alternative, hint: Hint, words: Words, form: Form = "move") -> str:
    """One of a hint's moves. The best also says how many rolls it saves."""
    saved = hint.saved if option == hint.best else 0
    return move_text(option.move, hint.rules, words, option.points, hint.dice, form, saved)


def headline(hint: Hint, words: Words) -> str:
    """The move that a hint recommends, in a few words."""
    return option_text(hint.best, hint, words)


def reason(hint: Hint, words: Words, instead_of: Move | None = None) -> str:
    """Why, in one sentence. It speaks of the box in `instead_of`, if that gives more just now."""
    why = _why(hint, words, "why", instead_of)
    if hint.best.chance is not None:
        goal = "to_win" if hint.to_win else "target" if hint.best.chance else "out_of_reach"
        why = words(f"coach.frame.{goal}", why=why, chance=hint.best.chance, target=hint.target)
    elif hint.to_win:
        why = words("coach.frame.to_win_unseen", why=why)
    return _sentence(why)


def past_reason(hint: Hint, words: Words, played: Move) -> str:
    """Why a move had the highest mean, once `played` is made. It addresses no player."""
    return _sentence(_why(hint, words, "why_then", played))


def _why(hint: Hint, words: Words, tense: _Tense, instead_of: Move | None) -> str:
    if hint.move.box is not None:
        why = _box_reason(hint, words, tense, instead_of)
        return words(f"coach.{tense}.and_extra", why=why, extra=hint.extra) if hint.extra else why
    why = _keep_reason(hint, words, tense)
    if lost := hint.given_up:
        box = hint.rules.box(lost.box)
        return words(f"coach.{tense}.gives_up", why=why, points=lost.points, box=box)
    return why


def _sentence(why: str) -> str:
    return f"{why[0].upper()}{why[1:]}."


def status_text(status: Status, words: Words) -> str:
    """Whether the coach is ready, still thinking or absent, in words."""
    if status.reason is not None:
        return words.error(status.reason)
    return words(f"coach.status.{status.state}", percent=int(status.progress * 100))


def closeness(rules: Rules, words: Words) -> str:
    """How near to perfect play the coach comes. Empty where it is exact."""
    if is_exact(rules):
        return ""
    # A move is judged by the position that it leads to, which has one box fewer.
    return words("coach.status.close", boxes=EXACT_BOXES + 1, points=game_error(rules))


def review_closeness(review: Review, words: Words) -> str:
    """The same, and what that means for the choices that are called mistakes."""
    doubts = [choice.doubt for player in review.players for choice in player.choices]
    doubt = words("coach.review.doubt", points=max(doubts)) if any(doubts) else ""
    return f"{closeness(review.rules, words)} {doubt}".strip()


def _keep_reason(hint: Hint, words: Words, tense: _Tense) -> str:
    rules, aim, usual = hint.rules, hint.aim, hint.usual
    if aim is None or usual is None:
        return words(f"coach.{tense}.no_aim")
    box = rules.box(aim.box)
    figures = {
        "aim": _aim_text(aim, rules, words),
        "chance": aim.chance,
        "rolls": words(f"coach.{tense}.rolls", count=hint.rolls_left),
    }
    if hint.secures_bonus:
        safe = tuple(face for face in hint.move.keep if face == rules.box(hint.secures_bonus).face)
        dice = _dice_text(safe, hint.dice, words)
        return words(f"coach.{tense}.bonus_in_hand", dice=dice, bonus=rules.bonus, **figures)
    ends_elsewhere = usual.box not in (aim.box, aim.or_box) and usual.chance > aim.chance
    if not hint.move.keep:
        why = words(f"coach.{tense}.roll_all", **figures)
    elif aim.is_sideline or (aim.chance < LONG_SHOT and ends_elsewhere):
        kind = "sure" if usual.sure_points else "strike" if usual.is_strike else "points"
        ending = {"box": rules.box(usual.box), "points": usual.sure_points}
        why = words(f"coach.{tense}.usual_{kind}", **ending, **figures)
    else:
        why = words(f"coach.{tense}.keep", **figures)
    if box.face and aim.points and hint.bonus_open:
        if hint.upper + aim.points >= rules.bonus_at:
            return words(f"coach.{tense}.keep_wins_bonus", why=why)
        if aim.points >= rules.bonus_share([box.id]):
            return words(f"coach.{tense}.keep_helps_bonus", why=why)
    return why


def _aim_text(aim: Aim, rules: Rules, words: Words) -> str:
    box = rules.box(aim.box)
    if aim.or_box:
        return words.listed((b for b in rules.boxes if b.id in (aim.box, aim.or_box)), "or")
    if aim.is_further:
        return words("coach.aim.further", box=box)
    if aim.points is None:
        return words.box(box)
    if box.face is None:
        kind = "most" if aim.points == rules.most_points(box.id) else "points"
        return words(f"coach.aim.{kind}", points=aim.points, box=box)
    return at_least_text(box.face, aim.points // box.face, rules, words)


def _box_reason(hint: Hint, words: Words, tense: _Tense, instead_of: Move | None) -> str:
    rules, points = hint.rules, hint.best.points or 0
    box = rules.box(hint.move.box or "")
    other_boxes = [option for option in hint.alternatives if option.move.box]
    # A Yatzy that lies there and is passed over needs a word as much as the box that was chosen.
    tempting = [
        each
        for each in other_boxes
        if (each.move == instead_of or each.move.box == YATZY) and (each.points or 0) > points
    ]
    richest = max(tempting or other_boxes, key=lambda option: option.points or 0, default=hint.best)
    other = rules.box(richest.move.box or "")
    figures = {"points": words("format.points", count=points), "box": box}
    if why := _bonus_reason(hint, words, tense):
        if not tempting:
            return why
        return words(f"coach.{tense}.and_saves", why=why, other=other, count=richest.points)
    rolling = [option.cost - hint.best.cost for option in hint.alternatives if not option.move.box]
    # Another box would have saved the same rolls.
    if hint.stops_to_save and not (tempting or (instead_of and instead_of.box)):
        is_for_points = min(rolling) >= UNSEEN and hint.target is None and not hint.to_win
        why = words(f"coach.{tense}.for_later")
        if is_for_points:
            why = words(f"coach.{tense}.so_stop", why=why, cost=min(rolling))
        return why if points else words(f"coach.{tense}.strike_and", box=box, why=why)
    if (richest.points or 0) > points:
        kind = "saves" if points else "strike_to_save"
        if hint.bonus_open and (richest.points or 0) < rules.bonus_share([other.id]):
            kind = "saves_for_bonus"
        return words(f"coach.{tense}.{kind}", other=other, count=richest.points, **figures)
    if points and rolling and min(rolling) >= UNSEEN:
        return words(f"coach.{tense}.stop", cost=min(rolling), **figures)
    if not other_boxes:
        return words(f"coach.{tense}.only_box", **figures)
    return words(f"coach.{tense}.most" if points else f"coach.{tense}.strike", **figures)


def _bonus_reason(hint: Hint, words: Words, tense: _Tense) -> str:
    """Empty unless the best box wins the bonus, or keeps pace for it."""
    rules, points = hint.rules, hint.best.points or 0
    box, missing = rules.box(hint.move.box or ""), rules.bonus_at - hint.upper - points
    if not (box.face and points and hint.bonus_open):
        return ""
    figures = {"points": words("format.points", count=points), "box": box}
    if missing <= 0:
        return words(f"coach.{tense}.wins_bonus", bonus=rules.bonus, **figures)
    if points < rules.bonus_share([box.id]):
        return ""
    kind = "helps_unseen_bonus" if hint.hides_upper else "helps_bonus"
    return words(f"coach.{tense}.{kind}", missing=missing, **figures)


def split_text(player: PlayerReview, words: Words) -> str:
    """The sum of expected score, luck and choices, or why there is none."""
    if (shown := player.shown) is None:
        return words("coach.review.no_rolls")
    return words(
        "coach.review.split",
        expected=shown.expected,
        sign="−" if shown.luck < 0 else "+",
        luck=abs(shown.luck),
        kind=words("coach.review.bad_luck" if shown.luck < 0 else "coach.review.luck"),
        cost=shown.cost,
        total=player.total,
    )


def praise(player: PlayerReview, words: Words, best_before: int | None = None) -> str:
    """What went well: a record, a Yatzy, the bonus, the best turn, the best choices.

    `best_before` is the person's highest earlier total under these rules, if it is known.
    """
    pad, said = player.pad, []
    if not pad.total:
        return ""
    if pad.is_full and best_before is not None and pad.total > best_before:
        said.append(words("coach.praise.record", before=best_before))
    if pad.yatzy_scored:
        said.append(words("coach.praise.yatzy", box=pad.rules.box(YATZY)))
    if pad.bonus:
        said.append(words("coach.praise.bonus", upper=pad.upper))
    if not pad.yatzy_scored:
        best = max(pad.entries, key=lambda entry: entry.points)
        said.append(words("coach.praise.turn", points=best.points, box=pad.rules.box(best.box)))
    right = sum(not (choice.is_costly or choice.is_in_doubt) for choice in player.choices)
    if 0 < right < len(player.choices):
        said.append(words("coach.praise.choices", right=right, choices=len(player.choices)))
    return " ".join(said)


def percentile_text(player: PlayerReview, words: Words) -> str:
    """How a total compares with the coach's games. Empty where nearly all of them beat it."""
    if player.percentile is None:
        return words("coach.review.left", count=player.turns)
    if player.percentile < 1:
        return ""
    # It comes from a sample, so it never says all.
    kind = "percentile" if is_exact(player.pad.rules) else "percentile_of_coach"
    return words(f"coach.review.{kind}", share=min(player.percentile / 100, 0.999))


def played_text(choice: Mistake, rules: Rules, words: Words) -> str:
    """The move that was made, as part of a sentence."""
    return move_text(choice.played, rules, words, choice.played_points, choice.dice, "to_move")


def better_text(choice: Mistake, rules: Rules, words: Words) -> str:
    """The move with the highest mean, as part of a sentence."""
    if choice.why and not choice.played.box:
        return option_text(choice.why.best, choice.why, words, "to_move")
    return move_text(choice.better, rules, words, choice.better_points, choice.dice, "to_move")


def feedback(choice: Mistake, rules: Rules, words: Words) -> str:
    """A line on a choice just made: that it was the best, or what was better and by how much."""
    if not (choice.is_costly or choice.is_in_doubt):
        return words("coach.feedback.best", move=played_text(choice, rules, words))
    kind = "costly" if choice.is_costly else "in_doubt"
    return words(f"coach.feedback.{kind}", move=better_text(choice, rules, words), cost=choice.cost)


def mistake_text(mistake: Mistake, rules: Rules, words: Words) -> str:
    """What was played, what was better and what it cost, in words."""
    rolls = "rolls_left" if mistake.rolls_left else "no_rolls_left"
    return words(
        "coach.review.mistake",
        round=mistake.round,
        dice=mistake.dice,
        rolls=words(f"coach.review.{rolls}", count=mistake.rolls_left),
        played=played_text(mistake, rules, words),
        better=better_text(mistake, rules, words),
        cost=mistake.cost,
    )


def choices_note(player: PlayerReview, words: Words) -> str:
    """That no choice cost anything, or what was rightly spent on winning. Often empty."""
    if player.cost_to_win >= UNSEEN:
        return words("coach.review.to_win", cost=player.cost_to_win)
    if not player.split or player.mistakes:
        return ""
    is_in_doubt = any(choice.is_in_doubt for choice in player.choices)
    return words("coach.review.no_sure_mistake" if is_in_doubt else "coach.review.flawless")


def assumptions(review: Review, words: Words) -> str:
    """What the chances of winning take for granted."""
    text = words("coach.review.assumes", exact=ENDGAME_BOXES)
    if review.rules.saves_rolls and any(each.turns and not each.split for each in review.players):
        return f"{text} {words('coach.review.unknown_saved')}"
    return text


def worth_text(worth: RuleWorth, words: Words) -> str:
    """Such as "Låste terninger: 1,6 point sværere"."""
    rules, size = worth.rules, abs(worth.change)
    # A short game is not harder for being short.
    if not rules.house_rules or rules.upper_only:
        return words("coach.worth.plain", mean=worth.expected)
    kind = "same" if size < 1e-6 else "easier" if worth.change > 0 else "harder"
    points = words("coach.worth.tiny") if size < UNSEEN else words.number(size, ".1f")
    labels = " · ".join(words.rule_label(rule, rules) for rule in rules.house_rules)
    return words(f"coach.worth.{kind}", rules=labels, points=points)
