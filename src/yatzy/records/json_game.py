"""One game of a game record: writing it as JSON, and checking one that is read."""

import json
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from yatzy.engine import Game, InvalidInput, YatzyError
from yatzy.records.codec import check_known, decode_event, decode_rules
from yatzy.records.json_shapes import GameShape, PlayerShape
from yatzy.records.model import GameRecord, Participant, extra_rolls
from yatzy.records.names import clean_names, clean_occasion, stored_name
from yatzy.records.packed import PackedGame
from yatzy.records.replay import after_checked

_SHAPE_FAULTS = {
    "missing": "record_field_missing",
    "extra_forbidden": "record_field_unknown",
    "too_long": "record_field_too_long",
}


def encode_game(game: PackedGame) -> str:
    """The game as JSON on one line."""
    fields = {
        "id": game.id,
        "started": _encode_time(game.started),
        # A clock that was set back in mid-game must not make the history unreadable.
        "finished": game.finished and _encode_time(max(game.finished, game.started)),
        "mode": game.mode,
        "rules": game.settings,
        "players": list(map(_encode_player, game.players, game.virtual)),
        "first": game.first,
        # Only where there is one, since earlier releases refuse a field that they do not know.
        **({"occasion": game.occasion} if game.occasion else {}),
        "events": json.loads(game.events),
    }
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":"))


def _encode_player(player: Participant, virtual: bool) -> dict[str, object]:
    fields = {**vars(player), "virtual": virtual}
    if not player.extra_roll:
        del fields["extra_roll"]
    return fields


def _encode_time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


def decode_game(text: str) -> GameRecord:
    """The game, played through by the engine. Raises `YatzyError` if it is not a possible one."""
    shape = _shape(text)
    players = _participants(shape.players)
    game = _replay(shape, players)
    if game.is_over != (shape.finished is not None):
        raise InvalidInput("record_over" if game.is_over else "record_not_over")
    if shape.finished and shape.finished < shape.started:
        raise InvalidInput("record_time_order")
    finished = shape.finished and shape.finished.astimezone(UTC)
    occasion = None if shape.occasion is None else clean_occasion(shape.occasion)
    return GameRecord(shape.id, players, game, shape.started.astimezone(UTC), finished, occasion)


def _shape(text: str) -> GameShape:
    try:
        return GameShape.model_validate_json(text)
    except ValidationError as error:
        _check_known(json.loads(text), error)
        fault = error.errors()[0]
        code = _SHAPE_FAULTS.get(fault["type"], "record_field_wrong")
        raise InvalidInput(code, field=".".join(map(str, fault["loc"])) or "games") from None


def _check_known(game: dict[str, Any], error: ValidationError) -> None:
    """Raise `NeedsNewer` if the game has the wrong shape because a newer release wrote it."""
    for fault in error.errors():
        if fault["type"] == "extra_forbidden" and fault["loc"][0] == "rules":
            decode_rules(game["rules"])
    for event in game["events"] if isinstance(game["events"], list) else ():
        if isinstance(event, dict):
            check_known(event)


def _participants(shapes: list[PlayerShape]) -> tuple[Participant, ...]:
    # A person may since have been renamed to what a computer at the table was called.
    clean_names((shape.name for shape in shapes if not shape.computer), stored_name)
    players = tuple(
        Participant(**{**shape.model_dump(exclude={"virtual"}), "name": stored_name(shape.name)})
        for shape in shapes
    )
    people = [player.person for player in players]
    for player in players:
        if player.person and (player.computer or people.count(player.person) > 1):
            raise InvalidInput("record_person", name=player.name)
    return players


def _replay(shape: GameShape, players: tuple[Participant, ...]) -> Game:
    events = [decode_event(vars(event)) for event in shape.events]
    virtual = [player.virtual for player in shape.players]
    rules = decode_rules(dict(shape.rules))
    game = Game.before(events, rules, shape.mode, shape.first, virtual, extra_rolls(players))
    for number, event in enumerate(events, start=1):
        if event.seat >= len(players):
            raise InvalidInput("no_such_seat", seat=event.seat)
        try:
            game = after_checked(game, event)
        except YatzyError as cause:
            name = players[event.seat].name
            raise InvalidInput("record_event", number=number, name=name, cause=cause) from cause
    for seat, player in enumerate(game.players):
        # An old pad has no dice for its computer, but one that plays on must be able to roll.
        cannot_roll = players[seat].computer and not player.virtual and not game.is_over
        if cannot_roll or player.virtual != virtual[seat]:
            raise InvalidInput("record_field_wrong", field=f"players.{seat}.virtual")
    return game
