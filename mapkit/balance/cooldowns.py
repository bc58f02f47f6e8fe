"""Waits in turns, held against the digital game's in seconds."""

import math
from statistics import median
from typing import Any

from mapkit.model.roster import Ability, Roster

WAITS = ("cooldown", "charge")
"""Each has its own fit: a table game shortens an ultimate's long wait far more than a cooldown."""

TOLERANCE = 0.25
DIGITS = 9
"""Quotients are rounded to this many places before a verdict, here and in the workbook alike."""


def cooldown_table(roster: Roster) -> dict[str, Any]:
    """The plain data of `cooldowns --format json`."""
    rows: list[dict[str, Any]] = [
        {"character": character.name, "ability": ability.name, "slot": slot}
        | _wait(ability, roster.rules.charge_per_turn)
        for character in roster.characters.values()
        for slot, ability in character.abilities.items()
    ]
    rows.sort(key=lambda row: WAITS.index(row["wait"]))
    fits = {wait: _fit([row for row in rows if row["wait"] == wait]) for wait in WAITS}
    return {
        "roster": roster.name,
        "seconds_per_turn": fits,
        "tolerance": TOLERANCE,
        "abilities": [
            row | _judged(row["turns"], row["seconds"], fits[row["wait"]]) for row in rows
        ],
    }


def _wait(ability: Ability, charge_per_turn: int) -> dict[str, Any]:
    charging = math.ceil(ability.charge / charge_per_turn)
    return {
        "wait": "charge" if charging and charging >= ability.cooldown else "cooldown",
        "turns": max(1, ability.cooldown, charging),
        "seconds": ability.seconds,
    }


def _fit(rows: list[dict[str, Any]]) -> float | None:
    """The median, which outliers cannot drag. One turn says little: no wait can be shorter."""
    ratios = [row["seconds"] / row["turns"] for row in rows if row["seconds"] and row["turns"] > 1]
    return median(ratios) if ratios else None


def _judged(turns: int, seconds: float | None, fit: float | None) -> dict[str, Any]:
    if seconds is None or fit is None:
        return {"fitted_turns": None, "suggested_turns": None, "outlier": None}
    fitted = round(seconds / fit, DIGITS)
    suggested = max(1, math.floor(fitted + 0.5))
    outlier = None
    if suggested != turns and round(abs(fitted / turns - 1), DIGITS) > TOLERANCE:
        outlier = "too few turns" if turns < suggested else "too many turns"
    return {"fitted_turns": fitted, "suggested_turns": suggested, "outlier": outlier}
