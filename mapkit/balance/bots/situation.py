"""What one team sees as it chooses where to stand: its targets, and the fire that it would draw."""

from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.game import Game


class Situation:
    """It holds while only this team moves.

    `threat` is the damage to expect in each region, if every enemy that could shot there.
    """

    def __init__(self, game: Game, team: int) -> None:
        self.game = game
        self.allies, self.enemies = game.standing(team), game.standing(1 - team)
        self.threat: dict[str, float] = {}
        self._enemy_regions: list[str] = []
        marks: dict[str, float] = {}
        threat = self.threat
        for enemy in self.enemies:
            region, weapon = enemy.region, enemy.weapon
            self._enemy_regions.append(region)
            if enemy.targetable:
                worth = 1 + (1 - enemy.health / enemy.full_health) / 2
                if region not in marks or worth > marks[region]:
                    marks[region] = worth
            if weapon.damage and enemy.can_act:
                damage = float(weapon.damage + enemy.extra_damage)
                for there, odds in weapon.odds[region].items():
                    if there in threat:
                        threat[there] += odds * damage
                    else:
                        threat[there] = odds * damage
        self._enemy_marks = marks

    def marks(self, fighter: Fighter) -> dict[str, float]:
        """The regions worth using a weapon on, and how much."""
        if fighter.weapon.target in ("enemy", "both"):
            return self._enemy_marks
        marks: dict[str, float] = {}
        for ally in self.allies:
            worth = 0.2 + (1 - ally.health / ally.full_health)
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
