"""Advice on what to keep and where to write, and why."""

from yatzy.coach.advice import Advice, Coach, Option

__all__ = ["Advice", "Coach", "Option"]
