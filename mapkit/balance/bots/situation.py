"""What one team sees as it chooses where to stand: its targets, and the fire that it would draw."""

from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.state import GameState

_FALL = 1.5
"""What being pushed into a pit counts as, in damage: this many times a fighter's health."""
_ODDS_ONCE_MOVED = 0.3
"""The odds of being pushed off an edge by an enemy who must first move to see it."""


class Situation:
    """It holds while only this team moves.

    `threat` is the damage to expect in each region, if every enemy that could shot there.
    """

    def __init__(self, game: GameState, team: int) -> None:
        self.game = game
        self.allies, self.enemies = game.standing[team], game.standing[1 - team]
        threat: dict[str, float] = {}
        marks: dict[str, float] = {}
        regions: list[str] = []
        self.threat, self._enemy_marks, self._enemy_regions = threat, marks, regions
        for enemy in self.enemies:
            region, weapon = enemy.region, enemy.weapon
            regions.append(region)
            if enemy.targetable:
                worth = 1.0 + (1.0 - enemy.health / enemy.full_health) * 0.5
                if region not in marks or worth > marks[region]:
                    marks[region] = worth
            if weapon.damage and enemy.can_act:
                damage = float(weapon.damage + enemy.extra_damage)
                for there, odds in weapon.odds[region].items():
                    if there in threat:
                        threat[there] += odds * damage
                    else:
                        threat[there] = odds * damage
        if game.arena.lethal_pits and self.allies:
            fall = _FALL * sum(ally.full_health for ally in self.allies) / len(self.allies)
            for region, odds in self._odds_of_a_drop().items():
                threat[region] = threat.get(region, 0.0) + odds * fall

    def marks(self, fighter: Fighter) -> dict[str, float]:
        """The regions worth using a weapon on, and how much."""
        if fighter.weapon.target in ("enemy", "both"):
            return self._enemy_marks
        marks: dict[str, float] = {}
        for ally in self.allies:
            worth = 0.2 + (1.0 - ally.health / ally.full_health)
            if ally is not fighter and (ally.region not in marks or worth > marks[ally.region]):
                marks[ally.region] = worth
        return marks

    def spare(self, region: str, fighter: Fighter) -> int:
        """How many more the team has in a region, without this fighter, than would only tie."""
        theirs = self._enemy_regions.count(region)
        spare = -1 if theirs > 1 and self.game.rules.holding == "alone" else -theirs
        for ally in self.allies:
            if ally.region == region and ally is not fighter:
                spare += 1
        return spare

    def _odds_of_a_drop(self) -> dict[str, float]:
        """By region, the best odds that any enemy has of putting someone there into a pit."""
        game, found = self.game, dict[str, float]()
        for enemy in self.enemies:
            for skill in enemy.skills:
                if enemy.can_shove_with(skill, game.turn + 1):
                    found = dict.fromkeys(game.arena.lethal_pits, _ODDS_ONCE_MOVED) | found
                    for there, odds in skill.odds[enemy.region].items():
                        if game.drops(enemy.region, skill.ability, there):
                            found[there] = max(odds, found.get(there, 0.0))
        return found
