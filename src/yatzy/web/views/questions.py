"""What a device must answer or take note of: a request, how its own went, or a moved seat."""

from dataclasses import dataclass
from typing import Literal

from yatzy.i18n import Words
from yatzy.model import Request, Table, game_at
from yatzy.tables.amending import Correct, Swap, Undo, UndoLast, last_swap
from yatzy.tables.news import swap_result
from yatzy.tables.players import Return, TakeSeat, seat_named
from yatzy.tables.requests import command_of, if_granted


@dataclass(frozen=True)
class Question:
    """`state` is `to_answer` for the host, and one of the others for a guest."""

    id: str
    state: Literal["to_answer", "waiting", "refused", "lapsed", "told"]
    text: str = ""
    reason: str = ""


def question_for(table: Table, device: str, words: Words) -> Question | None:
    """The one question that this device should see now."""
    for request in table.requests if device in table.hosts else ():
        if granted := if_granted(table, request):
            return Question(request.id, "to_answer", *_wording(table, granted, request, words))
    if notices := [notice for notice in table.notices if notice.device == device]:
        sentences = (words(f"asking.{notice.kind}", name=notice.name) for notice in notices)
        return Question(str(len(notices)), "told", " ".join(sentences))
    own = next((request for request in table.requests if request.device == device), None)
    if own is None:
        return None
    if granted := if_granted(table, own):
        text, reason = _wording(table, granted, own, words)
        # A namesake who meant to join must learn that the name is taken.
        is_for_seat = isinstance(command_of(own), TakeSeat)
        return Question(own.id, "waiting", text, reason if is_for_seat else "")
    if own.refused:
        return Question(own.id, "refused", words("asking.refused"))
    return Question(own.id, "lapsed", words("asking.lapsed"))


def _wording(table: Table, granted: Table, request: Request, words: Words) -> tuple[str, str]:
    """The question, and why it is asked."""
    reason = _reason(table, granted, words)
    match command := command_of(request):
        case Undo() | UndoLast():
            seat, change = command.target(table, request.device)
            entry = change.replaced or change.entry
            key = "asking.uncorrect" if change.replaced else "asking.undo"
            if change.replaced and last_swap(game_at(table), seat):
                key = "asking.unswap"
            where = table.rules.box(entry.box)
            return words(key, name=table.names[seat], points=entry.points, box=where), reason
        case Correct():
            pad, box = game_at(table).players[command.seat].pad, command.to or command.box
            return words(
                "asking.correct" if box == command.box else "asking.move",
                name=table.names[command.seat],
                old=pad.boxes[command.box],
                wrong=table.rules.box(command.box),
                points=game_at(granted).players[command.seat].pad.boxes[box],
                box=table.rules.box(box),
            ), reason
        case Swap():
            game = game_at(granted)
            result = swap_result(game, last_swap(game, command.seat), table.names, words)
            return words("asking.swap", result=result), reason
        case TakeSeat():
            known = seat_named(table, command.name)
            if known is None:
                return words("asking.join", name=granted.names[-1]), ""
            return words("asking.seat", name=table.names[known]), words("asking.same_person")
    name = table.names[command.seat] if isinstance(command, Return) else command.name
    return words("asking.return", name=name), reason


def _reason(table: Table, granted: Table, words: Words) -> str:
    if not table.finished:
        return words("asking.others_have_played")
    after = game_at(granted)
    if after.is_over and after.winners != game_at(table).winners:
        return words("asking.new_winner", names=[granted.names[seat] for seat in after.winners])
    return words("asking.changes_result")
