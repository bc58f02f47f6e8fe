"""Who fights, and the choices that the board's rules leave open. Field names are the file's."""

from collections.abc import Mapping, Sequence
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
    absorbs: int = 0
    """A barrier: it takes this much damage in its bearer's place, and then the effect ends."""
    damage_per_turn: int = 0
    healing_per_turn: int = 0
    weapon: "Ability | None" = None
    """It takes the place of the bearer's weapon."""

    @property
    def title(self) -> str:
        """What people call it."""
        spaced = self.id.replace("_", " ")
        return spaced[:1].upper() + spaced[1:]

    @property
    def helps(self) -> bool:
        """Whether it does its bearer any good, whatever else it does."""
        gains = (*self._changes, self.absorbs, self.healing_per_turn)
        return max(gains) > 0 or bool(self.climbing or self.weapon) or not self.targetable

    @property
    def is_harmful(self) -> bool:
        """Whether it does its bearer harm and no good. A cleanse ends those that do."""
        hinders = not (self.can_move and self.can_act) or self.climbing is False
        return (hinders or min(self._changes) < 0 or self.damage_per_turn > 0) and not self.helps

    @property
    def _changes(self) -> tuple[int, ...]:
        return self.movement, self.damage, -self.damage_taken, self.range


BUILT_IN_EFFECTS = {
    "slow": Effect("slow", movement=-1),
    "stun": Effect("stun", duration=1, can_move=False, can_act=False),
}


@dataclass(frozen=True)
class Ability:
    """A weapon, basic ability or ultimate. With no `check` it always hits.

    `dash` moves its user, and `push` or `pull` its target, by up to that many regions across the
    borders that it `crosses`. One for `"both"` strikes everyone in a region: its healing and its
    `cleanse` go to allies, and all else to enemies. One that can `pierce` also strikes the regions
    on the way to its target.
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
    pierce: bool = False
    cleanse: bool = False
    text: str | None = None
    slot: Slot = "weapon"

    @property
    def is_only_text(self) -> bool:
        """Whether all that it does is in the designer's own words."""
        does = self.damage, self.healing, self.cleanse, self.effects, self.self_effects
        return not any((*does, self.dash, self.push, self.pull))

    @property
    def strikes_all(self) -> bool:
        """Whether it is aimed at a region, and not at one character."""
        return self.area or self.pierce or self.target == "both"


@dataclass(frozen=True)
class Character:
    """Its `abilities` are one weapon, any number of basic ones, and perhaps an ultimate."""

    id: str
    name: str
    health: int
    movement: int = 2
    climber: bool = False
    range: int = 2
    priority: int = 0
    abilities: tuple[Ability, ...] = ()
    portrait: Path | None = None
    role: str | None = None
    text: str | None = None

    @property
    def weapon(self) -> Ability:
        return next(ability for ability in self.abilities if ability.slot == "weapon")

    @property
    def weapon_range(self) -> int:
        """What heads its card. Its own `range` is only a default, which none need use."""
        return 0 if self.weapon.target == "self" else self.range_of(self.weapon)

    def range_of(self, ability: Ability) -> int:
        """A weapon that an effect hands it reaches as far as its own, unless it has a range."""
        if ability.range is not None:
            return ability.range
        return self.range if ability in self.abilities else self.weapon_range

    def in_order(self, order: Sequence[Slot]) -> list[Ability]:
        """Its abilities as it uses them. Basic ones keep the order that they are written in."""
        return sorted(self.abilities, key=lambda ability: order.index(ability.slot))

    @property
    def swapped_weapons(self) -> list[tuple[Effect, Ability]]:
        """The weapons that its abilities can hand to anyone, each with the effect that does it."""
        given = {e.id: e for a in self.abilities for e in (*a.effects, *a.self_effects)}
        return [(effect, effect.weapon) for effect in given.values() if effect.weapon]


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

    @property
    def effects(self) -> dict[str, Effect]:
        """Those that an ability can give, by id."""
        everyone = self.characters.values()
        abilities = [ability for one in everyone for ability in one.abilities]
        abilities += [weapon for one in everyone for _, weapon in one.swapped_weapons]
        return {e.id: e for ability in abilities for e in (*ability.effects, *ability.self_effects)}

    def lineup(self, team: str) -> list[Character]:
        return [self.characters[id_] for id_ in self.teams.get(team, self.characters)]
