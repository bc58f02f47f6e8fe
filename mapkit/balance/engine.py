"""One game, by the rules. All chance comes from the dice, and all choice from the players."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import Literal, NamedTuple, Protocol

from mapkit.balance.arena import Arena, hits
from mapkit.balance.events import Began, Entered, Event, Fell, Held, Moved, Unseen, Used
from mapkit.balance.fighter import Fighter
from mapkit.model.roster import Ability, Slot

Dice = Callable[[int], int]
"""Rolls a die with that many sides."""

Ending = Literal["objective", "eliminations", "time"]


class Outcome(NamedTuple):
    """A draw has no winner."""

    winner: int | None
    ending: Ending


class Player(Protocol):
    def spawn(self, game: "Game", fighter: Fighter) -> str:
        """The spawn region to enter at."""

    def moves(self, game: "Game", fighters: list[Fighter]) -> Iterable[tuple[Fighter, str]]:
        """Each fighter's move, which is made before the next is asked for."""

    def first(self, game: "Game", tied: list[Fighter]) -> Fighter:
        """Which of its fighters of equal priority acts next."""

    def aim(
        self, game: "Game", fighter: Fighter, ability: Ability, targets: list[Fighter]
    ) -> Fighter | None:
        """Whom to use an ability on, or None to keep it."""


class Game:
    def __init__(self, arena: Arena, players: Sequence[Player], dice: Dice, starter: int) -> None:
        self.arena, self.rules = arena, arena.rules
        self.teams = [[Fighter(c, team) for c in arena.lineups[team]] for team in (0, 1)]
        self.turn, self.owner = 0, 1 - starter
        self.held, self.eliminations = [0, 0], [0, 0]
        self.events: list[Event] = []
        self.stood: list[Counter[str]] = [Counter(), Counter()]
        self._players, self._dice = players, dice
        self._fighters = self.teams[0] + self.teams[1]
        ranked = sorted(self._fighters, key=lambda f: -f.character.priority)
        self._ranks = [list(tied) for _, tied in groupby(ranked, lambda f: f.character.priority)]

    def play(self) -> Outcome:
        while (outcome := self.play_turn()) is None:
            pass
        return outcome

    def play_turn(self) -> Outcome | None:
        """Play the next turn, and say how the game ended if it did."""
        self.turn, self.owner = self.turn + 1, 1 - self.owner
        self.events.append(Began(self.turn, self.owner))
        self._spawn()
        self._move_phase()
        self._attack_phase()
        self._end_turn()
        return self._outcome()

    def standing(self, team: int) -> list[Fighter]:
        return [fighter for fighter in self.teams[team] if fighter.health]

    def moves(self, fighter: Fighter) -> list[str]:
        """Where a fighter may end its move, its own region first."""
        if self.rules.enemies_block:
            stops = {enemy.region for enemy in self.standing(1 - fighter.team)}
            return self.arena.moves_up_to(fighter.region, fighter.movement, fighter.climber, stops)
        return self.arena.moves(fighter.region, fighter.movement, fighter.climber)

    def targets(self, fighter: Fighter, ability: Ability) -> list[Fighter]:
        """Those in sight and in range. An ally may be the fighter itself."""
        if ability.target == "self":
            return [fighter] if fighter.health else []
        within = self.arena.targets(fighter.region, fighter.reach(ability))
        if ability.target == "ally":
            return [f for f in self.teams[fighter.team] if f.health and f.region in within]
        enemies = self.teams[1 - fighter.team]
        return [f for f in enemies if f.region in within and f.health and f.targetable]

    def _spawn(self) -> None:
        for fighter in self._fighters:
            if fighter.back_on == self.turn:
                region = self._players[fighter.team].spawn(self, fighter)
                fighter.enter(region, keep_charge=self.rules.keep_charge)
                self.events.append(Entered(fighter, region))

    def _move_phase(self) -> None:
        for fighter, region in self._players[self.owner].moves(self, self.standing(self.owner)):
            if region != fighter.region:
                if region not in self.moves(fighter):
                    raise ValueError(f"{fighter.character.name} cannot move to {region}")
                self.events.append(Moved(fighter, fighter.region, region))
                fighter.region = region

    def _attack_phase(self) -> None:
        present = {fighter for fighter in self._fighters if fighter.health}
        fallen_act, alternate = self.rules.fallen_act, self.rules.alternate_ties
        for rank in self._ranks:
            waiting, team = [fighter for fighter in rank if fighter in present], self.owner
            while waiting := [f for f in waiting if f.can_act and (f.health or fallen_act)]:
                tied = [f for f in waiting if f.team == team] or waiting
                chooser = self._players[tied[0].team]
                fighter = tied[0] if len(tied) == 1 else chooser.first(self, tied)
                waiting.remove(fighter)
                self._act(fighter)
                team = 1 - fighter.team if alternate else self.owner

    def _act(self, fighter: Fighter) -> None:
        abilities, player = fighter.character.abilities, self._players[fighter.team]
        for slot in self.rules.order:
            ability = abilities.get(slot)
            if ability and fighter.can_act and fighter.ready(slot, ability, self.turn):
                targets = self.targets(fighter, ability)
                if targets and (target := player.aim(self, fighter, ability, targets)):
                    self._use(fighter, slot, ability, target, targets)

    def _use(
        self, user: Fighter, slot: Slot, ability: Ability, target: Fighter, targets: list[Fighter]
    ) -> None:
        shot = self.arena.targets(user.region, user.reach(ability))[target.region]
        if shot.roll and (roll := self._dice(6)) % 2:
            self.events.append(Unseen(user, ability, target, roll))
            if self.rules.spent_if_unseen:
                user.spend(slot, ability, self.turn)
            return
        user.spend(slot, ability, self.turn)
        needed = None if ability.check is None else ability.check + shot.modifier
        struck = [f for f in targets if f.region == target.region] if ability.area else [target]
        landed = [self._strike(user, ability, other, needed) for other in struck]
        if any(landed):
            if slot == "weapon":
                user.charge += self.rules.charge_per_hit
            for effect in ability.self_effects:
                user.take_on(effect, self.turn)

    def _strike(self, user: Fighter, ability: Ability, target: Fighter, needed: int | None) -> bool:
        roll, hit = None, True
        if needed is not None:
            roll = self._dice(self.rules.die)
            hit = hits(roll, needed, self.rules)
        if hit:
            self._land(user, ability, target)
        self.events.append(Used(user, ability, target, roll, needed, hit, target.health))
        if not target.health:
            self.eliminations[user.team] += 1
            if self.rules.respawns:
                target.back_on = self.turn + self.rules.respawn_turns + 1
            self.events.append(Fell(target, target.region, user.region))
        return hit

    def _land(self, user: Fighter, ability: Ability, target: Fighter) -> None:
        if ability.damage:
            damage = max(0, ability.damage + user.extra_damage + target.extra_taken)
            target.health = max(0, target.health - damage)
        healed = user if ability.target == "enemy" else target
        if ability.healing and healed.health:
            healed.health = min(healed.character.health, healed.health + ability.healing)
        for effect in ability.effects:
            target.take_on(effect, self.turn)

    def _end_turn(self) -> None:
        places = []
        for team in (0, 1):
            standing = self.standing(team)
            for fighter in standing:
                fighter.charge += self.rules.charge_per_turn
                fighter.end_turn(self.turn)
            places.append([fighter.region for fighter in standing])
            self.stood[team].update(places[team])
        lead = sum(
            self._hold(places[0].count(r), places[1].count(r)) for r in self.arena.objectives
        )
        holder = 0 if lead > 0 else 1
        if lead and holder != self.arena.defender:
            self.held[holder] += 1
            self.events.append(Held(holder, self.held[holder]))

    def _hold(self, first: int, second: int) -> int:
        """1 if the first team holds a region with these numbers in it, and -1 if the second."""
        if self.rules.holding == "alone" and first and second:
            return 0
        return (first > second) - (second > first)

    def _outcome(self) -> Outcome | None:
        rules = self.rules
        if 0 < rules.hold_to_win <= max(self.held):
            return Outcome(_ahead(self.held), "objective")
        if not rules.respawns and not all(left := [len(self.standing(team)) for team in (0, 1)]):
            return Outcome(_ahead(left), "eliminations")
        # Teams that reach the count level play on until one leads.
        leader = _ahead(self.eliminations)
        if leader is not None and 0 < rules.eliminations_to_win <= max(self.eliminations):
            return Outcome(leader, "eliminations")
        if self.turn < rules.turn_limit:
            return None
        claims = (self.arena.defender, _ahead(self.held), leader)
        return Outcome(next((team for team in claims if team is not None), None), "time")


def _ahead(scores: list[int]) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))
