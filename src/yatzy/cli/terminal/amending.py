"""The typed commands that put something right, or change who plays."""

from dataclasses import replace
from functools import partial

from yatzy.cli.terminal.moves import real_entry
from yatzy.cli.terminal.screen import Cancelled
from yatzy.cli.terminal.sitting import Sitting
from yatzy.cli.terminal.typed import Typed, is_yes, read_entry, read_level, read_seat, split_name
from yatzy.engine import Entry, IllegalMove, InvalidInput
from yatzy.records.names import clean_name
from yatzy.tables.seating import computer_for


def undo(sitting: Sitting, typed: Typed) -> None:
    """Take back the last entry or correction, or that of the player named."""
    seat = read_seat(typed.text, sitting.table.names) if typed.text else None
    sitting.remote.send("undo_last", seat=seat)


def correct(sitting: Sitting, typed: Typed) -> None:
    """`ret Ida hus 23`. Whatever is left out is asked for."""
    game, names = sitting.game, sitting.table.names
    if game.mode != "real":
        raise IllegalMove("correct_needs_real_dice")
    named, rest = split_name(typed.text, names)
    seat = _ask_who(sitting, "play.ask.whose") if named is None else named
    if sitting.table.seats[seat].who.computer:
        raise IllegalMove("computer_seat", name=names[seat])
    wrong, value = _wrong_entry(sitting, seat, rest)

    def corrected(wish: Typed) -> Entry:
        box = wish.box or wrong.box

        def entry_for(full: Typed) -> Entry:
            pad = game.players[seat].pad
            return pad.correction_for(wrong.box, box, points=full.points, dice=full.dice)

        moved_as_it_is = box != wrong.box and wish.points is None and wish.dice is None
        wish = replace(wish, dice=wrong.dice) if moved_as_it_is else wish
        return real_entry(sitting, box, wish, entry_for)

    if value.points is None and value.dice is None:
        question = sitting.words(
            "play.ask.correction",
            name=names[seat],
            points=wrong.points,
            box=game.rules.box(wrong.box),
        )
        read = partial(read_entry, rules=game.rules, shown=sitting.words.language)
        right = sitting.screen.ask(question, lambda line: corrected(read(line)))
    else:
        right = corrected(value)
    sitting.remote.send(
        "correct", seat=seat, box=wrong.box, to=right.box, points=right.points, dice=right.dice
    )


def _wrong_entry(sitting: Sitting, seat: int, text: str) -> tuple[Entry, Typed]:
    """The entry that the text names, and what else the text says."""
    pad = sitting.game.players[seat].pad
    if not pad.entries:
        raise IllegalMove("nothing_to_correct", name=sitting.table.names[seat])

    def read(line: str) -> tuple[Entry, Typed]:
        typed = read_entry(line, pad.rules, pad.boxes, sitting.words.language)
        if typed.box is None:
            raise InvalidInput("box_needed")
        if typed.box not in pad.boxes:
            raise IllegalMove("box_empty", box=pad.rules.box(typed.box))
        return next(entry for entry in pad.entries if entry.box == typed.box), typed

    return read(text) if text else sitting.screen.ask(sitting.words("play.ask.wrong_box"), read)


def _ask_who(sitting: Sitting, question: str) -> int:
    names, humans = sitting.table.names, sitting.humans
    if len(humans) == 1:
        return humans[0]
    asked = sitting.words(question, names=[names[seat] for seat in humans])
    return sitting.screen.ask(asked, lambda line: read_seat(line, names))


def leave(sitting: Sitting, typed: Typed) -> None:
    """Let a player stop, after a warning if they have open boxes."""
    names = sitting.table.names
    seat = read_seat(typed.text, names) if typed.text else _ask_who(sitting, "play.ask.leaver")
    # This raises if the player cannot leave, before anyone is warned or asked.
    sitting.game.leave(seat)
    if count := len(sitting.game.players[seat].pad.open):
        warning = sitting.words("players.leave_warning", name=names[seat], count=count)
        sitting.screen.say(warning, "yellow")
        # A script that is piped in has no line to answer this question with.
        if sitting.screen.is_interactive:
            _confirm(sitting, sitting.words("play.ask.leave", name=names[seat]))
    sitting.remote.send("leave", seat=seat)


def remove(sitting: Sitting, typed: Typed) -> None:
    """Take out someone who was added by mistake."""
    names = sitting.table.names
    seat = read_seat(typed.text, names) if typed.text else _ask_who(sitting, "play.ask.removed")
    sitting.remote.send("remove", seat=seat)
    sitting.screen.say(sitting.words("play.news.removed", name=names[seat]), "bold")


def rename(sitting: Sitting, typed: Typed) -> None:
    """`omdøb Idda Ida`. Whatever is left out is asked for."""
    named, rest = split_name(typed.text, sitting.table.names)
    seat = _ask_who(sitting, "play.ask.whose") if named is None else named
    if named is None or not rest:
        question = sitting.words("play.ask.name", name=sitting.table.names[seat])
        rest = sitting.screen.ask(question, clean_name)
    sitting.remote.send("rename", seat=seat, name=rest)


def abandon(sitting: Sitting, _: Typed) -> None:
    """Drop the game, after asking if anything is written."""
    if sitting.table.has_entries and not sitting.game.is_over:
        _confirm(sitting, sitting.words("play.ask.abandon"))
    sitting.remote.send("abandon")


def _confirm(sitting: Sitting, question: str) -> None:
    if not sitting.screen.ask(question, is_yes):
        raise Cancelled


def join(sitting: Sitting, typed: Typed) -> None:
    """A leaver's name brings that player back."""
    ask, question = sitting.screen.ask, sitting.words("play.ask.joiner")
    name = clean_name(typed.text) if typed.text else ask(question, clean_name)
    sitting.remote.send("join", name=name)


def add_computer(sitting: Sitting, typed: Typed) -> None:
    """Add a computer player, asking for its level unless it was typed."""
    ask, question = sitting.screen.ask, sitting.words("play.ask.level")
    level = read_level(typed.text) if typed.text else ask(question, read_level)
    computer = computer_for(level, sitting.table.names, sitting.words)
    sitting.remote.send("join", name=computer.name, computer=level)
