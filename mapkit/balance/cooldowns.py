"""Waits in turns, held against the digital game's in seconds."""

import math
from dataclasses import dataclass, replace
from statistics import median

from mapkit.model.roster import Ability, Roster, Slot

WAITS = ("cooldown", "charge")
"""Each has its own fit: a table game shortens an ultimate's long wait far more than a cooldown."""

TOLERANCE = 0.25
DIGITS = 9
"""Quotients are rounded to this many places before a verdict, here and in the workbook alike."""


@dataclass(frozen=True)
class AbilityWait:
    """The last three are None where there are no seconds to go by."""

    character: str
    ability: str
    slot: Slot
    wait: str
    turns: int
    seconds: float | None
    fitted_turns: float | None = None
    suggested_turns: int | None = None
    outlier: str | None = None


@dataclass(frozen=True)
class CooldownTable:
    """The fields are the keys of `cooldowns --format json`."""

    roster: str | None
    seconds_per_turn: dict[str, float | None]
    tolerance: float
    abilities: list[AbilityWait]


def cooldown_table(roster: Roster) -> CooldownTable:
    rows = [
        _measure_wait(character.name, ability, roster.rules.charge_per_turn)
        for character in roster.characters.values()
        for ability in character.abilities
    ]
    rows.sort(key=lambda row: WAITS.index(row.wait))
    fits = {wait: _fit([row for row in rows if row.wait == wait]) for wait in WAITS}
    return CooldownTable(roster.name, fits, TOLERANCE, [_judge(r, fits[r.wait]) for r in rows])


def _measure_wait(character: str, ability: Ability, per_turn: int) -> AbilityWait:
    charging = math.ceil(ability.charge / per_turn)
    wait = "charge" if charging and charging >= ability.cooldown else "cooldown"
    turns = max(1, ability.cooldown, charging)
    return AbilityWait(character, ability.name, ability.slot, wait, turns, ability.seconds)


def _fit(rows: list[AbilityWait]) -> float | None:
    """The median, which outliers cannot drag. One turn says little: no wait can be shorter."""
    ratios = [row.seconds / row.turns for row in rows if row.seconds and row.turns > 1]
    return median(ratios) if ratios else None


def _judge(row: AbilityWait, fit: float | None) -> AbilityWait:
    if row.seconds is None or fit is None:
        return row
    fitted = round(row.seconds / fit, DIGITS)
    suggested = max(1, math.floor(fitted + 0.5))
    outlier = None
    if suggested != row.turns and round(abs(fitted / row.turns - 1), DIGITS) > TOLERANCE:
        outlier = "too few turns" if row.turns < suggested else "too many turns"
    return replace(row, fitted_turns=fitted, suggested_turns=suggested, outlier=outlier)
