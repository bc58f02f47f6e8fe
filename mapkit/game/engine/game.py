"""One game, by the rules. All chance comes from the dice, and all choice from the players.

A playtest spends its time in these loops, so they make few calls and build few lists.
"""

from collections.abc import Generator, Sequence
from typing import Any

from mapkit.game.engine.abilities import use_ability, use_asking, work_statuses
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import Outcome
from mapkit.game.engine.decisions import Aim, Asking, Choice, Decision, Move, Order, Player, Spawn
from mapkit.game.engine.events import Began, Entered, Moved, Restored
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.state import Dice, GameState


class Game(GameState):
    """It stops at each decision. `choose` makes one, and `play` leaves the rest to the `players`.

    The same dice and the same choices give the same game, whoever makes them.
    """

    def __init__(
        self,
        arena: Arena,
        players: Sequence[Player],
        dice: Dice,
        starter: int,
        *,
        logged: bool = False,
    ) -> None:
        super().__init__(arena, dice, starter, logged=logged)
        self.players = players
        self.outcome: Outcome | None = None
        self._ranks = [
            [([self.fighters[n] for n in group], has_choice) for group, has_choice in groups]
            for groups in arena.acting_orders
        ]
        # While `play_turn` runs, the commonest decisions go straight to the players. To stop for
        # each of them would slow a playtest by a tenth.
        self._stops = True
        self._turns = self._play_turns()
        self._asked: Decision | None = None  # None between two turns.

    def next_decision(self) -> Decision | None:
        """Run on until someone must choose. None once the game is over.

        A decision holds good only until it is made.
        """
        while self._asked is None and self.outcome is None:
            self._asked = next(self._turns, None)
        return self._asked

    def choose(self, choice: Choice) -> None:
        """Make the next decision, and carry out all that follows from it in this turn."""
        decision = self.next_decision()
        if decision is None or choice not in decision.choices:
            raise ValueError("the rules do not allow that choice now")
        self._asked = self._turns.send(choice)

    def play_turn(self) -> Outcome | None:
        """Have the players finish this turn, or play the next. Say how the game ended if it did."""
        self._stops = False
        decision = self._asked or next(self._turns)
        while decision is not None:
            decision = self._turns.send(decision.put_to(self.players[decision.team], self))
        self._asked, self._stops = None, True
        return self.outcome

    def play(self) -> Outcome:
        while self.outcome is None:
            self.play_turn()
        self._turns.close()  # It refers to the game, which could not be freed at once.
        return self.outcome

    def _play_turns(self) -> Generator[Decision | None, Any, None]:
        """Yields each decision, and None at the end of each turn."""
        while True:
            before = None if self.events is None else self.position()
            self.turn, self.owner = self.turn + 1, 1 - self.owner
            if self.events is not None and before:
                self.events.append(Began(self.turn, self.owner, before))
            if self.turn in self.entries:
                yield from self._spawn()
            yield from self._move_phase()
            yield from self._attack_phase()
            self.outcome = self._end_turn()
            yield None

    def _spawn(self) -> Asking:
        for fighter in self.fighters:
            if fighter.back_on == self.turn:
                team = fighter.team
                region = yield Spawn(team, fighter, self.contest.routes.spawns[team])
                self.enter(fighter, region)
                if self.events is not None:
                    self.events.append(Entered(fighter, region))

    def _move_phase(self) -> Asking:
        team = self.owner
        waiting, move = self.standing[team].copy(), self.players[team].move
        while waiting:
            step = (yield Move(team, waiting, self)) if self._stops else move(self, waiting)
            if step is None:
                break
            fighter, region = step
            waiting.remove(fighter)
            if self.events is not None and region != fighter.region:
                self.events.append(Moved(fighter, fighter.region, region))
            fighter.region = region
        if packs := self.arena.health_packs:
            for fighter in self.teams[team]:
                if fighter.heal(packs.get(fighter.region, 0), None) and self.events is not None:
                    self.events.append(Restored(fighter, fighter.region, fighter.health))

    def _attack_phase(self) -> Asking:
        turn, players = self.turn, self.players
        last_act = turn if self.rules.fallen_act else -1
        for group, has_choice in self._ranks[self.owner]:
            waiting, team = group.copy(), self.owner
            for fighter in group:
                if has_choice:  # Each is chosen once the one before it has acted.
                    team, tied = _find_tied(waiting, team, last_act)
                    if not tied:
                        break
                    fighter = tied[0]
                    if len(tied) > 1:
                        first = players[team].first
                        fighter = (yield Order(team, tied)) if self._stops else first(self, tied)
                    waiting.remove(fighter)
                    team = 1 - team if self.rules.alternate_ties else team
                elif not fighter.health and fighter.fell_on != last_act:
                    continue
                for skill in fighter.skills:
                    if skill.ready_on > turn or skill.charged_at > fighter.charge:
                        continue
                    if fighter.can_act and (targets := self.targets(fighter, skill)):
                        target = (
                            (yield Aim(fighter.team, fighter, skill, targets))
                            if self._stops
                            else players[fighter.team].aim(self, fighter, skill, targets)
                        )
                        if target and skill.asks_more:
                            yield from use_asking(self, fighter, skill, target, targets)
                        elif target:
                            use_ability(self, fighter, skill, target, targets, (target.region,))

    def _end_turn(self) -> Outcome | None:
        places: list[list[str]] = [[], []]
        charge, turn = self.rules.charge_per_turn, self.turn
        for team, regions in enumerate(places):
            for fighter in self.standing[team]:
                if fighter.effects:
                    if fighter.changes_each_turn:
                        work_statuses(self, fighter)
                        if not fighter.health:
                            continue
                    fighter.end_effects(turn)
                fighter.charge += charge
                regions.append(fighter.region)
            self.stood[team] += regions
        return self.contest.end_turn(self.turn, places, self.eliminations)


def _find_tied(waiting: list[Fighter], team: int, last_act: int) -> tuple[int, list[Fighter]]:
    """The team that picks next, and those whom it may pick. One that fell on `last_act` still acts.

    A team with nobody to pick is passed over, and its fighters are no longer `waiting`.
    """
    tied = []
    for fighter in waiting:
        is_present = fighter.health or fighter.fell_on == last_act
        if fighter.team == team and is_present and fighter.can_act:
            tied.append(fighter)
    if tied or not waiting:
        return team, tied
    for fighter in waiting.copy():
        if fighter.team == team:
            waiting.remove(fighter)
    return _find_tied(waiting, 1 - team, last_act)
