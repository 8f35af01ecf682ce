"""Dice, boxes, rules, pad and game. Standard library only."""

from yatzy.engine.boxes import Box
from yatzy.engine.dice import FACES, Dice, Places, check_dice, distinct_rolls, fair_roll, parse_dice
from yatzy.engine.errors import IllegalMove, InvalidInput, YatzyError
from yatzy.engine.game import MAX_PLAYERS, MAX_SEATS, Game, Mode, Roller
from yatzy.engine.house_rules import HOUSE_RULES, HouseRule
from yatzy.engine.pad import Award, Entry, Pad, awards, house_rule_behind
from yatzy.engine.player import Change, Player
from yatzy.engine.presets import PRESETS, YATZY
from yatzy.engine.rules import Rules
from yatzy.engine.turn import Roll, Turn

__all__ = [
    "FACES", "HOUSE_RULES", "MAX_PLAYERS", "MAX_SEATS", "PRESETS", "YATZY", "Award", "Box",
    "Change", "Dice", "Entry", "Game", "HouseRule", "IllegalMove", "InvalidInput", "Mode", "Pad",
    "Places", "Player", "Roll", "Roller", "Rules", "Turn", "YatzyError", "awards", "check_dice",
    "distinct_rolls", "fair_roll", "house_rule_behind", "parse_dice",
]  # fmt: skip
