"""One character in one game."""

from mapkit.model.roster import SLOTS, Ability, Character, Effect, Slot


class Fighter:
    """A fallen fighter has no health, and keeps the region where it fell until it respawns."""

    def __init__(self, character: Character, team: int) -> None:
        self.character, self.team = character, team
        self.region = ""
        self.health = 0
        self.back_on = 1
        self.charge = 0
        self.effects: dict[Effect, int] = {}  # The last turn of each.
        self._ready_on = dict.fromkeys(SLOTS, 0)
        self._charged_from = dict.fromkeys(SLOTS, 0)
        self._add_up_effects()

    def enter(self, region: str, *, keep_charge: bool) -> None:
        self.region, self.health = region, self.character.health
        if not keep_charge:
            self._charged_from = dict.fromkeys(SLOTS, self.charge)
        self.effects.clear()
        self._add_up_effects()

    def ready(self, slot: Slot, ability: Ability, turn: int) -> bool:
        charged = self.charge - self._charged_from[slot] >= ability.charge
        return charged and turn >= self._ready_on[slot]

    def spend(self, slot: Slot, ability: Ability, turn: int) -> None:
        self._ready_on[slot] = turn + ability.cooldown
        self._charged_from[slot] = self.charge

    def reach(self, ability: Ability) -> int:
        reach = self.character.range_of(ability) + self.extra_range
        return reach if reach > 0 else 0

    def take_on(self, effect: Effect, turn: int) -> None:
        """The same effect does not stack: it starts again."""
        self.effects[effect] = turn + effect.duration
        self._add_up_effects()

    def end_turn(self, turn: int) -> None:
        if turn in self.effects.values():
            self.effects = {effect: last for effect, last in self.effects.items() if last > turn}
            self._add_up_effects()

    def _add_up_effects(self) -> None:
        movement, climbing = self.character.movement, []
        self.extra_range = self.extra_damage = self.extra_taken = 0
        self.targetable = self.can_act = can_move = True
        for effect in self.effects:
            movement += effect.movement
            self.extra_range += effect.range
            self.extra_damage += effect.damage
            self.extra_taken += effect.damage_taken
            self.targetable &= effect.targetable
            self.can_act &= effect.can_act
            can_move &= effect.can_move
            climbing.append(effect.climbing)
        self.movement = max(0, movement) if can_move else 0
        self.climber = (self.character.climber or True in climbing) and False not in climbing
