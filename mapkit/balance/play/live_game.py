"""A game that waits only for its people, and that outlasts changes to its map."""

from dataclasses import replace

from mapkit.balance.game_log import tell_events
from mapkit.balance.play.offers import Offer, find_offers, is_no_choice
from mapkit.balance.play.reasons import explain_check
from mapkit.balance.play.record import (
    Deed,
    Made,
    Record,
    Turn,
    find_heirs,
    move_choice,
    move_position,
    spot_in,
)
from mapkit.balance.playthrough import Playthrough, Written
from mapkit.balance.series import new_game
from mapkit.errors import MapkitError
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.decisions import Aim, Move, Order, Place
from mapkit.game.engine.events import Began, Displaced, Entered, Event, Fell, Moved, Unseen, Used
from mapkit.game.engine.state import GameState


class LiveGame:
    """It keeps its `record` up to date. With no people, it waits at the start of each turn.

    On another `edition` than the record's, the turn in play is played again, with the same dice
    and the same choices, for as long as the map allows them. `dropped` then counts the people's
    clicks that it did not allow. It is None if the map has not changed since the last click.
    """

    def __init__(self, arena: Arena, record: Record, edition: str = "") -> None:
        # Teams go by the order of their ids, so a new id for one can turn the other round.
        if any(old == new for old, new in zip(record.teams, reversed(arena.teams), strict=False)):
            raise MapkitError("the teams are not those of this game", "start a new game")
        self.arena, self.record, record.teams = arena, record, list(arena.teams)
        self.offers: list[Offer] = []
        self._heirs = find_heirs(record.spots, arena.board)
        is_changed = bool(record.turns) and record.edition != edition
        record.edition = edition
        kept = (id_ for id_ in record.spots if id_ in arena.board.regions)
        record.spots |= {id_: spot_in(arena.board, id_) for id_ in kept}
        dropped = self._replay(len(record.turns) - 1 if is_changed else record.since)
        self.dropped = dropped if is_changed else None

    @property
    def last_click(self) -> tuple[int, int] | None:
        """The index of its turn, and of its first choice in that turn."""
        for index, turn in reversed(list(enumerate(self.record.turns))):
            if clicks := [count for count, made in enumerate(turn.made) if made.by_hand]:
                return index, clicks[-1]
        return None

    def take(self, number: int) -> None:
        """Take one of the `offers`."""
        if not 0 <= number < len(self.offers):
            raise MapkitError("the rules do not allow that now", "choose one of those shown")
        for count, choice in enumerate(self.offers[number].choices):
            self._choose(choice, by_hand=not count)
        self._run_on()

    def pass_phase(self) -> None:
        """Leave the rest of the team where they are, or use no more of its abilities this turn."""
        play, first = self.play, self.play.decision
        if not isinstance(first, Move | Order | Aim):
            raise MapkitError("this cannot be passed", "choose one of those shown")
        turn = play.game.turn
        self._choose(play.advice if isinstance(first, Order) else None, by_hand=True)
        while not isinstance(first, Move) and play.decision and play.game.turn == turn:
            asked = play.decision
            if asked.team == first.team:
                self._choose(None if isinstance(asked, Aim) else play.advice)
            elif self._find_choices():
                break  # The other person has a say first.
            else:
                self._choose(play.advice)
        self._run_on()

    def finish(self, *, whole_game: bool = False) -> None:
        """Have the bots play both sides to the end of this turn, or of the game."""
        play, turn, by_hand = self.play, self.play.game.turn, True
        while play.decision and (whole_game or play.game.turn == turn):
            self._choose(play.advice, by_hand=by_hand)
            by_hand = False
        self._run_on()

    def take_back(self) -> None:
        """Undo the last click, and all that the bots and the dice made of it."""
        if self.last_click:
            self._go_back(*self.last_click)

    def play_on_from(self, turn: int) -> None:
        self._check_turn(turn)
        self._go_back(turn - 1, 0)

    def state_after(self, turn: int) -> GameState:
        """The game at the end of a turn, or as it stands if that turn is the latest."""
        self._check_turn(turn)
        if turn == len(self.record.turns):
            return self.play.game
        game = new_game(self.arena, self.record.seed, 0)
        game.resume(move_position(self.record.turns[turn].start, self._heirs))
        return game

    def _check_turn(self, turn: int) -> None:
        if not 1 <= turn <= len(self.record.turns):
            hint = f"this game has turns 1 to {len(self.record.turns)}"
            raise MapkitError(f"there is no turn {turn}", hint)

    def _go_back(self, index: int, count: int) -> None:
        turns = self.record.turns
        turns[index:] = [replace(turns[index], made=turns[index].made[:count])]
        self._replay(min(self.record.since, index))

    def _replay(self, since: int) -> int:
        """Play the record's turns again from an index. Say how many clicks were not allowed."""
        record = self.record
        start = move_position(record.turns[since].start, self._heirs) if since else None
        self.play = Playthrough(self.arena, record.seed, [record.style] * 2, start)
        waiting = [made for turn in reversed(record.turns[since:]) for made in reversed(turn.made)]
        record.since, record.turns, self._told = since, record.turns[:since], 0
        self._tell()
        while waiting and waiting[-1].asked == self._name_decision():
            choice = move_choice(waiting[-1].choice, self._heirs)
            if not self.play.allows(choice):
                break
            self._choose(choice, by_hand=waiting.pop().by_hand)
        self._run_on()
        return sum(made.by_hand for made in waiting)

    def _run_on(self) -> None:
        """Make the bots' choices, and those that are no choice."""
        self.offers, self.dropped = [], None
        while self.record.people and self.play.decision:
            self.offers = self._find_choices()
            if self.offers:
                return
            self._choose(self.play.advice)

    def _find_choices(self) -> list[Offer]:
        """What a person must choose from now, if anything."""
        if not self.play.decision or self.play.decision.team not in self.record.people:
            return []
        offers = find_offers(self.play)
        return [] if is_no_choice(self.play, offers) else offers

    def _choose(self, choice: Written, *, by_hand: bool = False) -> None:
        turn = self.record.turns[-1]
        made = Made(choice, self._name_decision(), by_hand, len(turn.deeds))
        self.play.choose(choice)
        turn.made.append(made)
        self._tell()

    def _name_decision(self) -> str:
        """So that a choice made again on another map never answers another question."""
        asked = self.play.decision
        if asked is None:
            return ""
        if isinstance(asked, Move | Order):
            return f"{type(asked).__name__} {asked.team}"
        about = asked.skill.ability.name if isinstance(asked, Aim) else ""
        whom = asked.moved if isinstance(asked, Place) else asked.fighter
        return f"{type(asked).__name__} {whom.number} {about}"

    def _tell(self) -> None:
        """Write the game's new events into the record."""
        game, record = self.play.game, self.record
        events = (game.events or [])[self._told :]
        self._told += len(events)
        for event, words in tell_events(game, events):
            if isinstance(event, Began):
                record.turns.append(Turn(event.position))
            else:
                record.turns[-1].deeds.append(_describe_event(event, words))
            if isinstance(event, Entered | Moved | Displaced):
                region = event.region if isinstance(event, Entered) else event.end
                if region not in record.spots:
                    record.spots[region] = spot_in(self.arena.board, region)


def _describe_event(event: Event, words: str) -> Deed:
    match event:
        case Moved() | Displaced():
            return Deed(words, "move", event.who.number, start=event.start)
        case Fell():
            return Deed(words, "fall", event.who.number)
        case Entered():
            return Deed(words, "other", event.who.number)
        case Unseen():
            return Deed(words, "miss", event.who.number, event.target.number)
        case Used():
            deed = Deed(words, "miss", event.who.number, event.target.number)
            if event.needed is not None and event.ability.check not in (None, event.needed):
                deed = replace(deed, why=explain_check(event.ability.check or 0, event.needed))
            if event.hit:
                return replace(deed, kind="help" if event.who.team == event.target.team else "hit")
            return deed
    return Deed(words)
