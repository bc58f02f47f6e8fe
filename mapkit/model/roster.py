"""Who fights, and the choices that the board's rules leave open. A field is a key of a roster file.

The classes have slots, since games read them all the time and slots are the fastest to read.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field

from mapkit.errors import listed
from mapkit.model.table import NO_KEY, ById, MapTable, OwnId, Written, mistake
from mapkit.model.values import AnyCase, Decoration, Number, OneOrMany, Whole

MOST_BASICS = 6
MOST_SECONDS = 100_000

Slot = Literal["weapon", "basic", "ultimate"]
SLOTS: tuple[Slot, ...] = ("weapon", "basic", "ultimate")

Aimed = Literal["enemy", "ally", "self", "both"]
Crosses = Literal["open", "walk", "climb", "any"]
"""The borders that an ability may move someone across: black ones; those and blue ones downward;
black and blue ones; or red ones too."""


def _each_slot_once(order: tuple[Slot, ...]) -> tuple[Slot, ...]:
    if sorted(order) != sorted(SLOTS):
        raise mistake("order must name each kind of ability once", f"list {listed(SLOTS)}")
    return order


def _one_or_more_tables(value: object) -> object:
    tables = value if isinstance(value, list | tuple) else [value]
    if len(tables) > MOST_BASICS:
        cause = f"{len(tables):,} basic abilities is past the limit of {MOST_BASICS}"
        raise mistake(cause, "a card has no room for more")
    return tables


def _empty_is_absent(value: object) -> object:
    return None if isinstance(value, str) and not value.strip() else value


_Amount = Annotated[Whole, Field(ge=0, le=10_000)]
_Count = Annotated[Whole, Field(ge=1, le=10_000)]
_Change = Annotated[Whole, Field(ge=-10_000, le=10_000)]
_Order = Annotated[tuple[Annotated[Slot, AnyCase], ...], AfterValidator(_each_slot_once)]
_Name = Annotated[str, Field(default="")]
"""Where the file has none, the reader gives it one."""


@dataclass(frozen=True, slots=True)
class Effect(MapTable):
    """A status. It lasts for the rest of the turn and `duration` more. Numbers are added."""

    id: OwnId
    duration: _Amount = 2
    movement: _Change = 0
    climbing: bool | None = None
    damage: _Change = 0
    damage_taken: _Change = 0
    range: _Change = 0
    targetable: bool = True
    can_move: bool = True
    can_act: bool = True
    absorbs: _Amount = 0
    """A barrier: it takes this much damage in its bearer's place, and then the effect ends."""
    damage_per_turn: _Amount = 0
    healing_per_turn: _Amount = 0
    weapon: "Ability | None" = None
    """It takes the place of the bearer's weapon."""

    def check_keys(self, given: Collection[str]) -> None:
        """Its bearer's card has no track on which to count a swapped weapon's wait."""
        if self.weapon and (self.weapon.charge or self.weapon.cooldown > 1):
            key = "charge" if self.weapon.charge else "cooldown"
            hint = f"put the {key} on the ability that gives this effect"
            raise mistake("a swapped weapon is ready every turn", hint, "weapon", key)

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


_Effects = Annotated[tuple[Annotated[Effect, Written(str, Effect)], ...], OneOrMany]
"""The file has their ids, and the reader then puts each effect in its id's place."""


@dataclass(frozen=True, slots=True)
class Ability(MapTable):
    """A weapon, basic ability or ultimate. With no `check` it always hits.

    `dash` moves its user, and `push` or `pull` its target, by up to that many regions across the
    borders that it `crosses`. One for `"both"` strikes everyone in a region: its healing and its
    `cleanse` go to allies, and all else to enemies. One that can `pierce` also strikes the regions
    on the way to its target.
    """

    name: _Name
    target: Annotated[Aimed, AnyCase] = "enemy"
    """Where the file has none, it is the `usual_target`."""
    check: _Count | None = None
    damage: _Amount = 0
    healing: _Amount = 0
    range: _Amount | None = None
    area: bool = False
    cooldown: _Amount = 1
    charge: _Amount = 0
    effects: _Effects = ()
    self_effects: _Effects = ()
    seconds: Annotated[Number, Field(gt=0, le=MOST_SECONDS)] | None = None
    dash: _Amount = 0
    push: _Amount = 0
    pull: _Amount = 0
    crosses: Annotated[Crosses, AnyCase] = "walk"
    pierce: bool = False
    cleanse: bool = False
    text: str | None = None
    slot: Annotated[Slot, NO_KEY] = "weapon"

    def check_keys(self, given: Collection[str]) -> None:
        target = self.target if "target" in given else self.usual_target
        if self.is_only_text and not self.text:
            hint = "give it damage, healing, effects, a dash, push or pull, or a text of your own"
            raise mistake("this ability does nothing", hint)
        if self.damage and target in ("ally", "self"):
            hint = 'set target = "enemy", or change damage to healing'
            raise mistake("only an enemy can be damaged", hint, "damage")
        if target == "both" and not (self.healing or self.cleanse):
            hint = 'give it healing, or set target = "enemy" and area = true'
            raise mistake("this ability is for both teams, but does nothing for allies", hint)
        if self.cleanse and target == "enemy":
            hint = 'set target = "ally", "self" or "both"'
            raise mistake("only an ally can be cleansed", hint, "cleanse")
        if self.pierce and target == "self":
            hint = "give it damage, healing or effects for those on its line"
            raise mistake("this ability is for its user, so it pierces nothing", hint, "pierce")
        self._check_moves(given)

    def _check_moves(self, given: Collection[str]) -> None:
        if self.push and self.pull:
            raise mistake("an ability cannot both push and pull", "keep one of the two", "pull")
        if self.target == "self" and (self.push or self.pull):
            raise mistake("nobody can push or pull themselves", "use dash", "target")
        if "crosses" in given and not (self.dash or self.push or self.pull):
            hint = "add a dash, push or pull"
            raise mistake("this ability moves nobody, so it crosses nothing", hint, "crosses")

    @property
    def usual_target(self) -> Aimed:
        """The one that follows from what it does."""
        if self.damage:
            return "enemy"
        if self.healing or (self.cleanse and not (self.self_effects or self.dash)):
            return "ally"
        return "enemy" if self.effects or self.push or self.pull else "self"

    @property
    def is_only_text(self) -> bool:
        """Whether all that it does is in the designer's own words."""
        does = self.damage, self.healing, self.cleanse, self.effects, self.self_effects
        return not any((*does, self.dash, self.push, self.pull))

    @property
    def strikes_all(self) -> bool:
        """Whether it is aimed at a region, and not at one character."""
        return self.area or self.pierce or self.target == "both"


@dataclass(frozen=True, slots=True)
class Character(MapTable):
    id: OwnId
    name: _Name
    health: _Count
    movement: _Amount = 2
    climber: bool = False
    range: _Amount = 2
    priority: _Change = 0
    weapon: Ability = field(kw_only=True)
    basic: Annotated[tuple[Ability, ...], BeforeValidator(_one_or_more_tables)] = ()
    ultimate: Ability | None = None
    portrait: Annotated[Decoration | None, BeforeValidator(_empty_is_absent)] = None
    role: str | None = None
    text: str | None = None

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.weapon, *self.basic, *filter(None, [self.ultimate])

    @property
    def places(self) -> list[tuple[Slot, int]]:
        """For each of its `abilities`, the slot and its place among those of that slot."""
        counts = zip(SLOTS, (1, len(self.basic), bool(self.ultimate)), strict=True)
        return [(slot, place) for slot, count in counts for place in range(count)]

    def with_abilities(self, abilities: Iterable[Ability]) -> Self:
        """Each takes the place of one of its own, in order."""
        weapon, *rest = abilities
        ultimate = rest.pop() if self.ultimate else None
        return replace(self, weapon=weapon, basic=tuple(rest), ultimate=ultimate)

    @property
    def weapon_range(self) -> int:
        """What heads its card. Its own `range` is only a default, which none need use."""
        return 0 if self.weapon.target == "self" else self.range_of(self.weapon)

    def range_of(self, ability: Ability) -> int:
        """A weapon that an effect hands it reaches as far as its own, unless it has a range."""
        if ability.range is not None:
            return ability.range
        return self.range if ability in self.abilities else self.weapon_range

    @property
    def sources(self) -> dict[str, Ability]:
        """Its `abilities`, each by the words for its place."""
        return {name_place(*p): a for p, a in zip(self.places, self.abilities, strict=True)}

    def in_order(self, order: Sequence[Slot]) -> dict[str, Ability]:
        """Its `sources` as it uses them. Basic ones keep the order that they are written in."""
        return dict(sorted(self.sources.items(), key=lambda item: order.index(item[1].slot)))

    @property
    def swapped_weapons(self) -> list[tuple[Effect, Ability]]:
        """The weapons that its abilities can hand to anyone, each with the effect that does it."""
        given = {e.id: e for a in self.abilities for e in (*a.effects, *a.self_effects)}
        return [(effect, effect.weapon) for effect in given.values() if effect.weapon]


def name_place(slot: Slot, place: int) -> str:
    """`weapon`, `basic`, `basic 2`: what an ability with no name is called."""
    return f"{slot} {place + 1}" if place else slot


def name_swap(effect: Effect) -> str:
    """What stands for a place, for the weapon that an effect hands out."""
    return f"with {effect.title}"


@dataclass(frozen=True, slots=True)
class Rules(MapTable):
    """A count to win of 0 turns that way of winning off."""

    die: Annotated[Whole, Field(ge=2, le=100)] = 6
    sure_rolls: bool = False
    fallen_act: bool = False
    alternate_ties: bool = True
    order: _Order = ("ultimate", "basic", "weapon")
    spent_if_unseen: bool = True
    enemies_block: bool = False
    charge_per_turn: _Count = 1
    charge_per_hit: _Amount = 0
    keep_charge: bool = True
    respawns: bool = True
    respawn_turns: _Amount = 4
    holding: Annotated[Literal["alone", "majority"], AnyCase] = "alone"
    hold_to_win: _Amount = 6
    eliminations_to_win: _Amount = 20
    turn_limit: _Count = 100
    defender: str | None = None


@dataclass(frozen=True)
class Roster(MapTable):
    """`teams` gives character ids by a team's name. A team that it leaves out fields them all."""

    characters: ById[Character]
    name: str | None = None
    rules: Rules = field(default_factory=Rules)
    teams: Mapping[str, Annotated[tuple[str, ...], OneOrMany]] = field(default_factory=dict)

    @property
    def effects(self) -> dict[str, Effect]:
        """Those that an ability can give, by id."""
        everyone = self.characters.values()
        abilities = [ability for one in everyone for ability in one.abilities]
        abilities += [weapon for one in everyone for _, weapon in one.swapped_weapons]
        return {e.id: e for ability in abilities for e in (*ability.effects, *ability.self_effects)}

    def lineup(self, team: str) -> list[Character]:
        return [self.characters[id_] for id_ in self.teams.get(team, self.characters)]
