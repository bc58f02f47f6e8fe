"""Every key of a roster file. Defaults are the model's."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from mapkit.errors import did_you_mean, listed
from mapkit.files.toml.tables import Table
from mapkit.model.roster import (
    BUILT_IN_EFFECTS,
    SLOTS,
    Ability,
    Character,
    Crosses,
    Effect,
    Rules,
    Slot,
)
from mapkit.model.table import mistake
from mapkit.model.values import AnyCase, Number, OneOrMany, Whole

FORMAT = 1
MOST_IN_A_TEAM = 50
MOST_BASICS = 6
MOST_SECONDS = 100_000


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


Amount = Annotated[Whole, Field(ge=0, le=10_000)]
Count = Annotated[Whole, Field(ge=1, le=10_000)]
Change = Annotated[Whole, Field(ge=-10_000, le=10_000)]
Names = Annotated[tuple[str, ...], OneOrMany]


class RulesTable(Table):
    die: Annotated[Whole, Field(ge=2, le=100)] = Rules.die
    sure_rolls: bool = Rules.sure_rolls
    fallen_act: bool = Rules.fallen_act
    alternate_ties: bool = Rules.alternate_ties
    order: Annotated[tuple[Annotated[Slot, AnyCase], ...], AfterValidator(_each_slot_once)] = (
        Rules.order
    )
    spent_if_unseen: bool = Rules.spent_if_unseen
    enemies_block: bool = Rules.enemies_block
    charge_per_turn: Count = Rules.charge_per_turn
    charge_per_hit: Amount = Rules.charge_per_hit
    keep_charge: bool = Rules.keep_charge
    respawns: bool = Rules.respawns
    respawn_turns: Amount = Rules.respawn_turns
    holding: Annotated[Literal["alone", "majority"], AnyCase] = Rules.holding
    hold_to_win: Amount = Rules.hold_to_win
    eliminations_to_win: Amount = Rules.eliminations_to_win
    turn_limit: Count = Rules.turn_limit
    defender: str | None = None


class AbilityTable(Table):
    name: str | None = None
    target: Annotated[Literal["enemy", "ally", "self", "both"] | None, AnyCase] = None
    check: Count | None = None
    damage: Amount = 0
    healing: Amount = 0
    range: Amount | None = None
    area: bool = False
    cooldown: Amount = Ability.cooldown
    charge: Amount = 0
    effects: Names = ()
    self_effects: Names = ()
    seconds: Annotated[Number, Field(gt=0, le=MOST_SECONDS)] | None = None
    dash: Amount = 0
    push: Amount = 0
    pull: Amount = 0
    crosses: Annotated[Crosses, AnyCase] = Ability.crosses
    pierce: bool = False
    cleanse: bool = False
    text: str | None = None

    @property
    def aimed_at(self) -> str:
        """Its `target`, or else the one that follows from what it does."""
        if self.target or self.damage:
            return self.target or "enemy"
        if self.healing or (self.cleanse and not (self.self_effects or self.dash)):
            return "ally"
        return "enemy" if self.effects or self.push or self.pull else "self"

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        moves = self.dash or self.push or self.pull
        mends = self.healing or self.cleanse
        if not (self.damage or mends or self.effects or self.self_effects or moves or self.text):
            hint = "give it damage, healing, effects, a dash, push or pull, or a text of your own"
            raise mistake("this ability does nothing", hint)
        if self.damage and self.target in ("ally", "self"):
            hint = 'set target = "enemy", or change damage to healing'
            raise mistake("only an enemy can be damaged", hint, "damage")
        if self.target == "both" and not mends:
            hint = 'give it healing, or set target = "enemy" and area = true'
            raise mistake("this ability is for both teams, but does nothing for allies", hint)
        if self.cleanse and self.aimed_at == "enemy":
            hint = 'set target = "ally", "self" or "both"'
            raise mistake("only an ally can be cleansed", hint, "cleanse")
        if self.pierce and self.aimed_at == "self":
            hint = "give it damage, healing or effects for those on its line"
            raise mistake("this ability is for its user, so it pierces nothing", hint, "pierce")
        return self

    @model_validator(mode="after")
    def _moves_one_way(self) -> Self:
        if self.push and self.pull:
            raise mistake("an ability cannot both push and pull", "keep one of the two", "pull")
        if self.target == "self" and (self.push or self.pull):
            raise mistake("nobody can push or pull themselves", "use dash", "target")
        if "crosses" in self.model_fields_set and not (self.dash or self.push or self.pull):
            hint = "add a dash, push or pull"
            raise mistake("this ability moves nobody, so it crosses nothing", hint, "crosses")
        return self


class EffectTable(Table):
    duration: Amount = Effect.duration
    movement: Change = 0
    climbing: bool | None = None
    damage: Change = 0
    damage_taken: Change = 0
    range: Change = 0
    targetable: bool = True
    can_move: bool = True
    can_act: bool = True
    absorbs: Amount = 0
    damage_per_turn: Amount = 0
    healing_per_turn: Amount = 0
    weapon: AbilityTable | None = None

    @property
    def helps(self) -> bool:
        return bool(self.weapon) or Effect("", **vars(self)).helps

    @model_validator(mode="after")
    def _weapon_has_no_wait(self) -> Self:
        """Its bearer's card has no track to count one on."""
        if self.weapon and (self.weapon.charge or self.weapon.cooldown > 1):
            key = "charge" if self.weapon.charge else "cooldown"
            hint = f"put the {key} on the ability that gives this effect"
            raise mistake("a swapped weapon is ready every turn", hint, "weapon", key)
        return self


class CharacterTable(Table):
    name: str | None = None
    health: Count
    movement: Amount = Character.movement
    climber: bool = False
    range: Amount = Character.range
    priority: Change = Character.priority
    weapon: AbilityTable
    basic: Annotated[tuple[AbilityTable, ...], BeforeValidator(_one_or_more_tables)] = ()
    ultimate: AbilityTable | None = None
    portrait: str | None = None
    role: str | None = None
    text: str | None = None

    @property
    def abilities(self) -> list[tuple[Slot, int, AbilityTable]]:
        """Each with its slot, and its place among those of that slot."""
        tables = [self.weapon], self.basic, [self.ultimate] if self.ultimate else []
        slots = zip(SLOTS, tables, strict=True)
        return [(slot, n, table) for slot, some in slots for n, table in enumerate(some)]


class RosterFile(Table):
    format: Annotated[Whole, Field(ge=1)]
    name: str | None = None
    rules: RulesTable | None = None
    teams: dict[str, Names] = Field(default_factory=dict)
    effects: dict[str, EffectTable] = Field(default_factory=dict)
    characters: dict[str, CharacterTable]

    @model_validator(mode="after")
    def _teams_can_be_fielded(self) -> Self:
        for where, names in (
            (("characters",), tuple(self.characters)),
            *((("teams", team), names) for team, names in self.teams.items()),
        ):
            if not names:
                raise mistake(f"{'.'.join(where)} is empty", "add a character", *where)
            if len(names) > MOST_IN_A_TEAM and (where[0] == "teams" or len(self.teams) < 2):
                cause = f"{len(names):,} characters in a team is past the limit of {MOST_IN_A_TEAM}"
                raise mistake(cause, "list fewer for each team under [teams]", *where)
            for index, name in enumerate(names):
                _require_known_name(name, "character", list(self.characters), *where, index)
        return self

    @model_validator(mode="after")
    def _abilities_can_be_used(self) -> Self:
        for id_, character in self.characters.items():
            for slot, place, ability in character.abilities:
                key = (slot, place) if slot == "basic" else (slot,)
                self._check_ability(ability, "characters", id_, *key)
        for id_, effect in self.effects.items():
            if effect.weapon:
                self._check_ability(effect.weapon, "effects", id_, "weapon")
                self._check_no_second_swap(effect.weapon, "effects", id_, "weapon")
        return self

    def _check_ability(self, ability: AbilityTable, *where: str | int) -> None:
        known = list(BUILT_IN_EFFECTS | self.effects)
        for key in ("effects", "self_effects"):
            for index, name in enumerate(getattr(ability, key)):
                _require_known_name(name, "effect", known, *where, key, index)
        die = self.rules.die if self.rules else Rules.die
        # Two levels of high ground is the most help that a roll can have.
        if ability.check and ability.check > die + 2:
            cause = f"a d{die} can never meet a check of {ability.check}"
            hint = "lower the check, or set a larger die under [rules]"
            raise mistake(cause, hint, *where, "check")
        self._check_bearer(ability, *where, "effects")

    def _check_no_second_swap(self, weapon: AbilityTable, *where: str) -> None:
        for key in ("effects", "self_effects"):
            for name in getattr(weapon, key):
                if (id_ := meant(name, list(self.effects))) and self.effects[id_].weapon:
                    cause = f'a swapped weapon cannot give "{name}", which swaps a weapon too'
                    raise mistake(cause, "give it with another ability", *where, key)

    def _check_bearer(self, ability: AbilityTable, *key: str | int) -> None:
        """Effects alone go to an enemy, which is hardly meant of a shield."""
        if ability.target or ability.damage or ability.aimed_at == "ally":
            return
        for name in ability.effects:
            id_ = meant(name, list(self.effects))
            if id_ and self.effects[id_].helps:
                cause = f'"{name}" helps its bearer, and this ability does not say who that is'
                hint = 'add target = "self", "ally" or "enemy"'
                raise mistake(cause, hint, *key)


def meant(name: str, known: list[str]) -> str | None:
    """The one known name that a word is, in any letter case if it is not exactly one."""
    alike = [other for other in known if other.casefold() == name.strip().casefold()]
    return name if name in known else alike[0] if len(alike) == 1 else None


def _require_known_name(name: str, kind: str, known: list[str], *key: str | int) -> None:
    if meant(name, known) is None:
        hint = did_you_mean(name, known) or f"the roster has {listed(known)}"
        raise mistake(f'there is no {kind} "{name}"', hint, *key)
