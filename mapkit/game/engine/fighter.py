"""One character in one game."""

from dataclasses import dataclass
from typing import Literal

from mapkit.game.engine.arena import Arena, Odds, Shots
from mapkit.game.engine.position import FighterPosition, Status
from mapkit.model.roster import Ability, Character, Effect, name_swap


class Skill:
    """An ability as one fighter has it now: when it is ready, and how far it reaches.

    It repeats the ability's busiest fields, to save a step in reading them. `source` tells it from
    the fighter's others, which its name may not: `basic 2`, or `with Blade` for a swapped weapon.
    """

    odds: Odds
    shots: Shots
    reach: int

    def __init__(self, ability: Ability, usual_reach: int, source: str) -> None:
        self.ability, self.usual_reach, self.source = ability, usual_reach, source
        self.ready_on = 0  # A turn.
        self.charged_at = ability.charge  # The fighter's charge, which only ever rises.
        self.uses = 0
        self.target, self.check = ability.target, ability.check
        self.damage, self.healing = ability.damage, ability.healing
        self.effects, self.self_effects = ability.effects, ability.self_effects
        self.cooldown, self.charge = ability.cooldown, ability.charge
        self.area, self.pierce, self.cleanse = ability.strikes_all, ability.pierce, ability.cleanse
        self.shove = ability.push or ability.pull
        self.moves_someone = bool(ability.dash or self.shove)
        self.asks_more = self.moves_someone or self.pierce
        self.only = _find_only_deed(ability)


def _find_only_deed(ability: Ability) -> Literal["wounds", "heals", "arms", ""]:
    """Most abilities do one plain thing, which a bot can judge quickly. `arms` is for its user."""
    if ability.strikes_all or ability.cleanse or ability.dash or ability.push or ability.pull:
        return ""
    if ability.effects or ability.self_effects:
        is_plain = ability.target == "self" and not (ability.healing or ability.check)
        return "arms" if is_plain else ""
    if ability.healing:
        return "heals" if ability.target == "ally" else ""
    return "wounds" if ability.damage else ""


@dataclass(slots=True)
class Record:
    """What a fighter has done in a game. Damage and healing are health that changed hands."""

    damage: int = 0
    healing: int = 0
    kills: int = 0
    falls: int = 0


class Fighter:
    """A fallen fighter has no health, and keeps the region where it fell until it respawns.

    `number` is its place in the two lineups run together. `skills` are those that it has now, in
    the order of use, and `all_skills` has the weapons that it was ever handed as well.

    Keep it under 30 attributes: past that, CPython reads every one of them more slowly.
    """

    def __init__(self, character: Character, team: int, number: int, arena: Arena) -> None:
        self.character, self.team, self.number, self._arena = character, team, number, arena
        self.region = ""
        self.health, self.full_health = 0, character.health
        self.fell_on, self.back_on = 0, 1
        self.charge = 0
        self.record = Record()
        self.effects: dict[str, Status[Effect]] = {}  # By the effect's id.
        self.skills: list[Skill] = []
        for ability, reach, source in arena.abilities[character.id]:
            self.skills.append(skill := Skill(ability, reach, source))
            if source == "weapon":
                self.weapon = self._own_weapon = skill
        self.all_skills = self.skills.copy()
        self._set_range(0)
        self._clear_effects()

    def enter(self, region: str, *, keep_charge: bool) -> None:
        self.region, self.health = region, self.full_health
        if self.effects:
            self._clear_effects()
        if not keep_charge:
            for skill in self.skills:
                skill.charged_at = self.charge + skill.charge

    def can_shove_with(self, skill: Skill, turn: int) -> bool:
        """Whether a skill pushes or pulls enemies, and is ready by a turn."""
        is_ready = skill.ready_on <= turn and skill.charged_at <= self.charge
        return bool(skill.shove) and is_ready and skill.target != "ally"

    def wound(self, damage: int, by: "Fighter") -> None:
        if self.barrier:
            damage = self._absorb(damage)
        if damage > self.health:
            damage = self.health
        self.health -= damage
        if by.team != self.team:
            by.record.damage += damage

    def heal(self, healing: int, by: "Fighter | None") -> int:
        """Say how much health it regained."""
        missing = self.health and self.full_health - self.health
        if healing > missing:
            healing = missing
        self.health += healing
        if by:
            by.record.healing += healing
        return healing

    def take_on(self, effect: Effect, turn: int, giver: "Fighter") -> None:
        """The same effect does not stack: it starts again. A new weapon ends any other."""
        if effect.weapon or effect.absorbs:
            self._make_way_for(effect)
        status = Status(effect, turn + effect.duration, giver.number, effect.absorbs)
        if effect.id in self.effects:
            self.effects[effect.id] = status
        else:
            self._add(status)

    def cleanse(self) -> None:
        self._keep([status for status in self.effects.values() if not status.effect.is_harmful])

    def end_effects(self, turn: int) -> None:
        """Take off those whose last turn this is."""
        statuses = self.effects.values()
        for status in statuses:
            if status.last_turn <= turn:
                break
        else:
            return
        self._clear_effects()
        for status in statuses:
            if status.last_turn > turn:
                self._add(status)

    def position(self) -> FighterPosition:
        own = self.all_skills[: len(self.skills)]
        return FighterPosition(
            self.character.id,
            self.region,
            self.health,
            self.back_on,
            self.charge,
            tuple((skill.ready_on, skill.charged_at) for skill in own),
            tuple(Status(id_, s.last_turn, s.giver, s.absorbs) for id_, s in self.effects.items()),
        )

    def resume(self, position: FighterPosition) -> None:
        """What the roster no longer has is left out."""
        self.region, self.health = position.region, min(position.health, self.full_health)
        self.back_on, self.charge = position.back_on, position.charge
        for skill, waits in zip(self.all_skills, position.waits, strict=False):
            skill.ready_on, skill.charged_at = waits
        effects = self._arena.roster.effects
        self._keep(
            [
                Status(effects[s.effect], s.last_turn, s.giver, s.absorbs)
                for s in position.statuses
                if s.effect in effects
            ]
        )

    def _make_way_for(self, effect: Effect) -> None:
        others = (s for id_, s in self.effects.items() if id_ != effect.id)
        self._keep([s for s in others if not (effect.weapon and s.effect.weapon)])

    def _absorb(self, damage: int) -> int:
        """Say what gets through. The barrier that would run out first is spent first."""
        statuses = sorted(self.effects.values(), key=lambda s: (s.last_turn, s.effect.title))
        for status in statuses:
            taken = min(damage, status.absorbs)
            status.absorbs -= taken
            damage -= taken
        self._keep([s for s in self.effects.values() if s.absorbs or not s.effect.absorbs])
        return damage

    def _keep(self, statuses: list[Status[Effect]]) -> None:
        self._clear_effects()
        for status in statuses:
            self._add(status)

    def _clear_effects(self) -> None:
        self.effects = {}
        self.movement = self._movement = self.character.movement
        self.climber = self.character.climber
        self.extra_damage = self.extra_taken = self.barrier = 0
        self.changes_each_turn = False
        self.targetable = self.can_act = self.can_move = self._may_climb = True
        if self.weapon is not self._own_weapon:
            self._take_up(self._own_weapon)
        if self._extra_range:
            self._set_range(0)

    def _add(self, status: Status[Effect]) -> None:
        effect = status.effect
        self.effects[effect.id] = status
        self.extra_damage += effect.damage
        self.extra_taken += effect.damage_taken
        self.barrier += status.absorbs
        if effect.damage_per_turn or effect.healing_per_turn:
            self.changes_each_turn = True
        self.targetable = self.targetable and effect.targetable
        self.can_act = self.can_act and effect.can_act
        self.can_move = self.can_move and effect.can_move
        self._movement += effect.movement
        self.movement = self._movement if self.can_move and self._movement > 0 else 0
        if effect.climbing is not None:
            self.climber = self._may_climb = self._may_climb and effect.climbing
        if effect.weapon:
            self._take_up(self._skill_for(effect.weapon, name_swap(effect)))
        if effect.range:
            self._set_range(self._extra_range + effect.range)

    def _skill_for(self, weapon: Ability, source: str) -> Skill:
        for skill in self.all_skills:
            if skill.ability is weapon:
                return skill
        self.all_skills.append(Skill(weapon, self.character.range_of(weapon), source))
        return self.all_skills[-1]

    def _take_up(self, weapon: Skill) -> None:
        """In place, so that a fighter in the middle of acting goes on with its new weapon."""
        self.skills[self.skills.index(self.weapon)] = self.weapon = weapon
        self._set_range(self._extra_range)

    def _set_range(self, extra: int) -> None:
        self._extra_range, aiming = extra, self._arena.aiming
        for skill in self.skills:
            skill.reach, skill.shots, skill.odds = aiming(skill.usual_reach + extra, skill.check)
