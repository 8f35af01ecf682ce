"""The typed commands that change the game: a turn, putting something right, and who plays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from yatzy.cli.terminal.screen import Cancelled
from yatzy.cli.terminal.session import Session
from yatzy.cli.terminal.typed import (
    Typed,
    is_yes,
    read_entry,
    read_keep,
    read_level,
    read_seat,
    split_name,
)
from yatzy.engine import Entry, IllegalMove, InvalidInput, Turn
from yatzy.engine.dice import places_of
from yatzy.records.names import clean_name
from yatzy.tables.players import computer_for


def enter(session: Session, _: Typed) -> None:
    """Enter alone does only what leaves no choice, so a stray one spends nothing."""
    player = session.player
    if player.virtual and not player.turn.dice:
        session.remote.send("roll")
    elif _has_last_dice(session) and len(session.allowed) == 1:
        score(session, Typed("score"))


def _has_last_dice(session: Session) -> bool:
    return bool(session.real_dice) or not session.player.turn.rolls_left


def numbers(session: Session, typed: Typed) -> None:
    """On the screen, the dice to keep. With real dice, what they show or what they scored."""
    if session.player.virtual:
        return keep(session, Typed("keep", dice=read_keep(typed.text)))
    entry = read_entry(typed.text, session.game.rules)
    if entry.dice:
        session.real_dice = entry.dice
        return None
    return score(session, entry)


def roll(session: Session, typed: Typed) -> None:
    """Roll the dice that are named, or those that are not marked as kept."""
    if typed.dice is None:
        return session.remote.send("roll")
    turn = _rolled_turn(session)
    loose = tuple(place for place in range(len(turn.dice)) if place not in turn.held)
    try:
        rolled = places_of(typed.dice, turn.dice, first=loose)
    except IllegalMove:
        raise IllegalMove("roll_not_rolled", roll=typed.dice, dice=turn.dice) from None
    kept = [face for place, face in enumerate(turn.dice) if place not in rolled]
    return session.remote.send("roll", keep=kept)


def keep(session: Session, typed: Typed) -> None:
    """Keep just the typed dice, and roll the rest."""
    if typed.dice:
        _rolled_turn(session)
    session.remote.send("roll", keep=typed.dice)


def keep_more(session: Session, typed: Typed) -> None:
    """Keep the typed dice beside those already kept, and roll the rest."""
    turn = _rolled_turn(session)
    session.remote.send("roll", keep=turn.faces_at(turn.held) + (typed.dice or ()))


def _rolled_turn(session: Session) -> Turn:
    """The turn, if it has dice to choose among and a roll to spend."""
    turn = session.player.turn
    # Holding what is already held changes nothing, but raises if no roll is left.
    session.game.hold(turn.held)
    if not turn.dice:
        raise IllegalMove("roll_first")
    return turn


def score(session: Session, typed: Typed) -> None:
    """End the turn in a box. Raises `InvalidInput` if none was named and several are open."""
    game, allowed = session.game, session.allowed
    seat, player = game.in_turn()
    box = typed.box or (allowed[0] if len(allowed) == 1 else None)
    if box is None:
        raise InvalidInput("box_needed")

    def entry_for(wish: Typed) -> Entry:
        return game.score(box, points=wish.points, dice=wish.dice).players[seat].pad.entries[-1]

    if typed.dice is None and not typed.points and session.real_dice:
        typed = replace(typed, dice=session.real_dice)
    entry = entry_for(typed) if player.virtual else real_entry(session, box, typed, entry_for)
    if not entry.points:
        _confirm_strike(session, box)
    session.remote.send("score", box=box, points=entry.points, dice=entry.dice)


def real_entry(
    session: Session, box: str, typed: Typed, entry_for: Callable[[Typed], Entry]
) -> Entry:
    """The entry that was typed. If it lacks its points, and they can vary, they are asked for."""
    if typed.points is not None or typed.dice is not None:
        return entry_for(typed)
    rules = session.game.rules
    possible = rules.possible_points(box) or (0,)
    # This refuses a box that cannot be used, before anything is asked about it.
    lowest = entry_for(replace(typed, points=possible[0]))
    if len(possible) == 1:
        return lowest

    def read(answer: str) -> Entry:
        value = read_entry(answer, rules, shown=session.words.language)
        if value.box not in (None, box):
            raise InvalidInput("points_or_dice")
        return entry_for(value)

    return session.screen.ask(session.words("play.ask.points", box=rules.box(box)), read)


def _confirm_strike(session: Session, box: str) -> None:
    question = session.words("play.ask.strike", box=session.game.rules.box(box))
    if not session.screen.ask(question, is_yes):
        raise Cancelled


def undo(session: Session, typed: Typed) -> None:
    """Take back the last entry or correction, or that of the player named."""
    seat = read_seat(typed.text, session.table.names) if typed.text else None
    session.remote.send("undo_last", seat=seat)


def correct(session: Session, typed: Typed) -> None:
    """`ret Ida hus 23`. Whatever is left out is asked for."""
    game, names = session.game, session.table.names
    if game.mode != "real":
        raise IllegalMove("correct_needs_real_dice")
    named, rest = split_name(typed.text, names)
    seat = _ask_who(session, "play.ask.whose") if named is None else named
    if session.table.seats[seat].who.computer:
        raise IllegalMove("computer_seat", name=names[seat])
    wrong, value = _wrong_entry(session, seat, rest)

    def corrected(wish: Typed) -> Entry:
        box = wish.box or wrong.box

        def entry_for(full: Typed) -> Entry:
            pad = game.players[seat].pad
            return pad.correction_for(wrong.box, box, points=full.points, dice=full.dice)

        moved_as_it_is = box != wrong.box and wish.points is None and wish.dice is None
        wish = replace(wish, dice=wrong.dice) if moved_as_it_is else wish
        return real_entry(session, box, wish, entry_for)

    if value.points is None and value.dice is None:
        question = session.words(
            "play.ask.correction",
            name=names[seat],
            points=wrong.points,
            box=game.rules.box(wrong.box),
        )
        read = partial(read_entry, rules=game.rules, shown=session.words.language)
        right = session.screen.ask(question, lambda line: corrected(read(line)))
    else:
        right = corrected(value)
    session.remote.send(
        "correct", seat=seat, box=wrong.box, to=right.box, points=right.points, dice=right.dice
    )


def _wrong_entry(session: Session, seat: int, text: str) -> tuple[Entry, Typed]:
    """The entry that the text names, and what else the text says."""
    pad = session.game.players[seat].pad
    if not pad.entries:
        raise IllegalMove("nothing_to_correct", name=session.table.names[seat])

    def read(line: str) -> tuple[Entry, Typed]:
        typed = read_entry(line, pad.rules, pad.boxes, session.words.language)
        if typed.box is None:
            raise InvalidInput("box_needed")
        if typed.box not in pad.boxes:
            raise IllegalMove("box_empty", box=pad.rules.box(typed.box))
        return next(entry for entry in pad.entries if entry.box == typed.box), typed

    return read(text) if text else session.screen.ask(session.words("play.ask.wrong_box"), read)


def _ask_who(session: Session, question: str) -> int:
    names, humans = session.table.names, session.humans
    if len(humans) == 1:
        return humans[0]
    asked = session.words(question, names=[names[seat] for seat in humans])
    return session.screen.ask(asked, lambda line: read_seat(line, names))


def leave(session: Session, typed: Typed) -> None:
    """Let a player stop, after a warning if they have open boxes."""
    names = session.table.names
    seat = read_seat(typed.text, names) if typed.text else _ask_who(session, "play.ask.leaver")
    # This raises if the player cannot leave, before anyone is warned or asked.
    session.game.leave(seat)
    if count := len(session.game.players[seat].pad.open):
        warning = session.words("players.leave_warning", name=names[seat], count=count)
        session.screen.say(warning, "yellow")
        # A script that is piped in has no line to answer this question with.
        if session.screen.is_interactive:
            _confirm(session, session.words("play.ask.leave", name=names[seat]))
    session.remote.send("leave", seat=seat)


def remove(session: Session, typed: Typed) -> None:
    """Take out someone who was added by mistake."""
    names = session.table.names
    seat = read_seat(typed.text, names) if typed.text else _ask_who(session, "play.ask.removed")
    session.remote.send("remove", seat=seat)
    session.screen.say(session.words("play.news.removed", name=names[seat]), "bold")


def rename(session: Session, typed: Typed) -> None:
    """`omdøb Idda Ida`. Whatever is left out is asked for."""
    named, rest = split_name(typed.text, session.table.names)
    seat = _ask_who(session, "play.ask.whose") if named is None else named
    if named is None or not rest:
        question = session.words("play.ask.name", name=session.table.names[seat])
        rest = session.screen.ask(question, clean_name)
    session.remote.send("rename", seat=seat, name=rest)


def abandon(session: Session, _: Typed) -> None:
    """Drop the game, after asking if anything is written."""
    if session.table.has_entries and not session.game.is_over:
        _confirm(session, session.words("play.ask.abandon"))
    session.remote.send("abandon")


def _confirm(session: Session, question: str) -> None:
    if not session.screen.ask(question, is_yes):
        raise Cancelled


def join(session: Session, typed: Typed) -> None:
    """A leaver's name brings that player back."""
    ask, question = session.screen.ask, session.words("play.ask.joiner")
    name = clean_name(typed.text) if typed.text else ask(question, clean_name)
    session.remote.send("join", name=name)


def add_computer(session: Session, typed: Typed) -> None:
    """Add a computer player, asking for its level unless it was typed."""
    ask, question = session.screen.ask, session.words("play.ask.level")
    level = read_level(typed.text) if typed.text else ask(question, read_level)
    computer = computer_for(level, session.table.names, session.words)
    session.remote.send("join", name=computer.name, computer=level)
