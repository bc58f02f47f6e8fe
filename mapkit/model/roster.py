"""Who fights, and the choices that the board's rules leave open. Field names are the file's."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

Slot = Literal["weapon", "basic", "ultimate"]
SLOTS: tuple[Slot, ...] = ("weapon", "basic", "ultimate")

Crosses = Literal["open", "walk", "climb", "any"]
"""The borders that an ability may move someone across: black ones; those and blue ones downward;
black and blue ones; or red ones too."""


@dataclass(frozen=True)
class Effect:
    """A status. It lasts for the rest of the turn and `duration` more. Numbers are added."""

    id: str
    duration: int = 2
    movement: int = 0
    climbing: bool | None = None
    damage: int = 0
    damage_taken: int = 0
    range: int = 0
    targetable: bool = True
    can_move: bool = True
    can_act: bool = True


BUILT_IN_EFFECTS = {
    "slow": Effect("slow", movement=-1),
    "stun": Effect("stun", duration=1, can_move=False, can_act=False),
}


@dataclass(frozen=True)
class Ability:
    """A weapon, basic ability or ultimate. With no `check` it always hits.

    `dash` moves its user, and `push` or `pull` its target, by up to that many regions across the
    borders that it `crosses`. One for `"both"` strikes everyone in a region: its healing goes to
    allies, and all else to enemies.
    """

    name: str
    target: Literal["enemy", "ally", "self", "both"] = "enemy"
    check: int | None = None
    damage: int = 0
    healing: int = 0
    range: int | None = None
    area: bool = False
    cooldown: int = 1
    charge: int = 0
    effects: tuple[Effect, ...] = ()
    self_effects: tuple[Effect, ...] = ()
    seconds: float | None = None
    dash: int = 0
    push: int = 0
    pull: int = 0
    crosses: Crosses = "walk"


@dataclass(frozen=True)
class Character:
    id: str
    name: str
    health: int
    movement: int = 2
    climber: bool = False
    range: int = 2
    priority: int = 0
    abilities: Mapping[Slot, Ability] = field(default_factory=dict)
    portrait: Path | None = None

    def range_of(self, ability: Ability) -> int:
        return self.range if ability.range is None else ability.range


@dataclass(frozen=True)
class Rules:
    """A count to win of 0 turns that way of winning off."""

    die: int = 6
    sure_rolls: bool = False
    fallen_act: bool = False
    alternate_ties: bool = True
    order: tuple[Slot, ...] = ("ultimate", "basic", "weapon")
    spent_if_unseen: bool = True
    enemies_block: bool = False
    charge_per_turn: int = 1
    charge_per_hit: int = 0
    keep_charge: bool = True
    respawns: bool = True
    respawn_turns: int = 4
    holding: Literal["alone", "majority"] = "alone"
    hold_to_win: int = 6
    eliminations_to_win: int = 20
    turn_limit: int = 100
    defender: str | None = None


@dataclass(frozen=True)
class Roster:
    """`teams` gives character ids by a team's name. A team that it leaves out fields them all."""

    characters: Mapping[str, Character]
    name: str | None = None
    rules: Rules = field(default_factory=Rules)
    teams: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
