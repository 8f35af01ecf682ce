"""What has just happened at a table, and which rules are at work, for pages and terminal alike."""

from dataclasses import replace

from yatzy.engine import HOUSE_RULES, Change, Game, Player, house_rule_behind
from yatzy.engine.events import (
    Corrected,
    Held,
    Joined,
    Left,
    Returned,
    Rolled,
    Uncorrected,
    Undone,
)
from yatzy.engine.pad import is_joker
from yatzy.i18n import Words
from yatzy.tables.amending import last_swap


def announcement(game: Game, names: tuple[str, ...], words: Words) -> str:
    """A correction, an undo or who came or left, until the next entry."""
    latest = (event for event in reversed(game.events) if not isinstance(event, Rolled | Held))
    match event := next(latest, None):
        case Corrected() if halves := last_swap(game, event.seat):
            return words("news.swapped", result=swap_result(game, halves, names, words))
        case Corrected():
            box = game.rules.box(event.box)
            return words("news.corrected", name=names[event.seat], points=event.points, box=box)
        case Uncorrected() if halves := _unswapped(game):
            return words("news.unswapped", result=swap_result(game, halves, names, words))
        case Undone() | Uncorrected() if change := game.players[event.seat].undone:
            key, entry = (
                "uncorrected" if change.replaced else "undone",
                change.replaced or change.entry,
            )
            box = game.rules.box(entry.box)
            return words(f"news.{key}", name=names[event.seat], points=entry.points, box=box)
        case Joined() | Left() | Returned():
            return words(f"news.{type(event).__name__.lower()}", name=names[event.seat])
    return ""


def _unswapped(game: Game) -> list[tuple[int, Change]]:
    """The entries that are back in their places, if the last two events took back a swap."""
    *earlier, one, other = game.events
    if not (isinstance(one, Uncorrected) and isinstance(other, Uncorrected)):
        return []
    halves = last_swap(game.opening().replay(earlier), one.seat)
    if [seat for seat, _ in halves] != [other.seat, one.seat]:
        return []
    return [(seat, replace(half, entry=half.replaced or half.entry)) for seat, half in halves]


def swap_result(
    game: Game, halves: list[tuple[int, Change]], names: tuple[str, ...], words: Words
) -> str:
    """Who has what after a swap."""
    (seat, one), (other_seat, other) = halves
    return words(
        "swap.on_one_pad" if seat == other_seat else "swap.on_two_pads",
        name=names[seat],
        points=one.entry.points,
        box=game.rules.box(one.entry.box),
        other_name=names[other_seat],
        other_points=other.entry.points,
        other_box=game.rules.box(other.entry.box),
    )


def amendments(game: Game, names: tuple[str, ...], words: Words) -> list[str]:
    """A sentence for each thing that was done to the game after it had first ended."""
    lines, has_ended, state = [], False, game.opening()
    for event in game.events:
        has_ended = has_ended or state.is_over
        before, state = state, state.apply(event)
        if has_ended and isinstance(event, Corrected):
            lines.append(correction(before, event, names[event.seat], words))
        elif has_ended and not isinstance(event, Rolled | Held):
            lines.append(announcement(state, names, words) or last_entry(state, names, words))
    return lines


def correction(before: Game, event: Corrected, name: str, words: Words) -> str:
    """What a correction replaced, and with what."""
    old, box = before.players[event.seat].pad.boxes[event.wrong], before.rules.box
    return words(
        "play.news.corrected",
        name=name,
        old=old,
        wrong=box(event.wrong),
        points=event.points,
        box=box(event.box),
    )


def last_entry(game: Game, names: tuple[str, ...], words: Words) -> str:
    """What was written last, with any bonus it won and the house rule behind it."""
    seat = game.last_to_enter(game.order)
    if seat is None:
        return ""
    pad = game.players[seat].pad
    entry = pad.entries[-1]
    box = game.rules.box(entry.box)
    key = "table.wrote" if entry.points else "table.struck"
    parts = [words(key, name=names[seat], points=entry.points, box=box)]
    won = {"pad.extra": entry.extra, "pad.bonus": pad.bonus - pad.before(entry.box).bonus}
    parts += (words("table.won_bonus", bonus=words(k), points=n) for k, n in won.items() if n)
    if rule := house_rule_behind(game.rules, box, entry.points, entry.dice):
        parts.append(words("table.house_rule", rule=rule))
    return " ".join(parts)


def rule_note(player: Player, words: Words) -> str:
    """The rules that are shaping the move of the player in turn."""
    pad, dice, rules = player.pad, player.turn.dice, player.pad.rules
    if dice and is_joker(rules, pad.open, dice):
        return words("table.free_joker" if rules.free_joker else "table.joker")
    at_work = [
        rule
        for box, award in (pad.awards(dice) if dice else {}).items()
        if (rule := house_rule_behind(rules, rules.box(box), award.points, dice))
    ]
    if len(rules.in_order(pad.open)) < len(pad.open) and rules.order_rule:
        at_work.append(rules.order_rule)
    if rules.locked_dice and dice and player.turn.rolls_left:
        at_work.append(HOUSE_RULES["locked-dice"])
    return words("table.house_rules", rules=at_work, count=len(at_work)) if at_work else ""


def reminders(player: Player, words: Words) -> list[str]:
    """With real dice, the rules of this player's turn that only the players can enforce."""
    rules = player.pad.rules
    unseen = [rule for rule in rules.house_rules if rule.reminder_with_real_dice]
    saving = [words("table.saved_rolls")] if rules.saves_rolls else []
    return [*(words.rule_label(rule, rules) for rule in unseen), *saving]
