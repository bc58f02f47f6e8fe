"""One character in one game."""

from mapkit.game.engine.arena import Arena, Odds
from mapkit.model.roster import Ability, Character, Effect, Slot


class Skill:
    """An ability as one fighter has it now: when it is ready, and how far it reaches.

    It repeats the ability's busiest fields, which Python reads faster from a plain object.
    """

    odds: Odds
    reach: int

    def __init__(self, slot: Slot, ability: Ability) -> None:
        self.slot, self.ability = slot, ability
        self.ready_on = 0  # A turn.
        self.charged_at = ability.charge  # The fighter's charge, which only ever rises.
        self.target, self.check = ability.target, ability.check
        self.damage, self.healing = ability.damage, ability.healing
        self.effects, self.self_effects = ability.effects, ability.self_effects
        self.cooldown, self.charge = ability.cooldown, ability.charge
        self.area = ability.area or ability.target == "both"
        self.moves_someone = bool(ability.dash or ability.push or ability.pull)
        self.helps_user = bool(ability.self_effects or ability.dash)


class Fighter:
    """A fallen fighter has no health, and keeps the region where it fell until it respawns."""

    def __init__(self, character: Character, team: int, arena: Arena) -> None:
        self.character, self.team, self._arena = character, team, arena
        self.region = ""
        self.health, self.full_health = 0, character.health
        self.fell_on, self.back_on = 0, 1
        self.charge = 0
        self.effects: dict[str, tuple[Effect, int]] = {}  # By id, each with its last turn.
        self.skills = [Skill(a.slot, a) for a in character.in_order(arena.rules.order)]
        self.weapon = next(skill for skill in self.skills if skill.slot == "weapon")
        self._set_range(0)
        self._clear_effects()

    def enter(self, region: str, *, keep_charge: bool) -> None:
        self.region, self.health = region, self.full_health
        if not keep_charge:
            for skill in self.skills:
                skill.charged_at = self.charge + skill.charge
        if self.effects:
            self._clear_effects()

    def take_on(self, effect: Effect, turn: int) -> None:
        """The same effect does not stack: it starts again."""
        id_ = effect.id
        if id_ not in self.effects:
            self._add(effect)
        self.effects[id_] = effect, turn + effect.duration

    def end_effects(self, turn: int) -> None:
        """Take off those whose last turn this is."""
        effects = self.effects
        for _, last in effects.values():
            if last <= turn:
                break
        else:
            return
        self._clear_effects()
        for id_, (effect, last) in effects.items():
            if last > turn:
                self._add(effect)
                self.effects[id_] = effect, last

    def _clear_effects(self) -> None:
        self.effects = {}
        self.movement = self._movement = self.character.movement
        self.climber = self.character.climber
        self.extra_damage = self.extra_taken = 0
        self.targetable = self.can_act = self.can_move = self._may_climb = True
        if self._extra_range:
            self._set_range(0)

    def _add(self, effect: Effect) -> None:
        self.extra_damage += effect.damage
        self.extra_taken += effect.damage_taken
        self.targetable &= effect.targetable
        self.can_act &= effect.can_act
        self.can_move &= effect.can_move
        self._movement += effect.movement
        self.movement = self._movement if self.can_move and self._movement > 0 else 0
        if effect.climbing is not None:
            self.climber = self._may_climb = self._may_climb and effect.climbing
        if effect.range:
            self._set_range(self._extra_range + effect.range)

    def _set_range(self, extra: int) -> None:
        self._extra_range = extra
        for skill in self.skills:
            reach = self.character.range_of(skill.ability) + extra
            skill.reach = reach if reach > 0 else 0
            skill.odds = self._arena.odds(skill.reach, skill.check)
