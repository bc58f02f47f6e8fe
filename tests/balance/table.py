"""A game set up by hand, with scripted dice and players who do as they are told."""

from dataclasses import replace
from pathlib import Path

from shapely import box

from mapkit.balance.bots.chance import pick
from mapkit.edits.regions import change_region
from mapkit.files.roster import DEFAULT_ROSTER
from mapkit.files.roster.reader import read_roster
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.events import Used
from mapkit.game.engine.game import Game
from mapkit.game.hexes import with_hex_regions
from mapkit.model import Hex, Map, Mark, Pit
from mapkit.model.roster import Ability, Character, Roster, Rules
from tests.boards import drawn

GUN = Ability("gun", check=4, damage=1)
SURE = Ability("sure", damage=1)
DROVERS = read_roster(DEFAULT_ROSTER)
SIX_FILE = Path(__file__).with_name("six.toml")
SIX = read_roster(SIX_FILE)


def hero(name, weapon=SURE, basic=None, ultimate=None, **keys):
    basics = basic if isinstance(basic, list) else filter(None, [basic])
    return Character(
        name,
        name,
        **{"health": 10, "range": 9} | keys,
        weapon=replace(weapon, slot="weapon"),
        basic=tuple(replace(one, slot="basic") for one in basics),
        ultimate=ultimate and replace(ultimate, slot="ultimate"),
    )


def dummy(name="dummy", **keys):
    """Someone who never attacks."""
    return hero(name, replace(SURE, charge=10**9), **keys)


def field(picture="ab", **keys):
    """A drawn board, all in one zone, with the attack spawn first and the defend spawn last."""
    board = drawn(picture)
    ids = list(board.regions)
    for id_ in ids:
        spawn = {ids[0]: "attack", ids[-1]: "defend"}.get(id_)
        board = change_region(board, id_, **{"zones": (1,), "spawn": spawn} | keys.get(id_, {}))
    return board


def with_pit(board, id_):
    """A lethal pit along the bottom of a drawn region, or inside it if another lies there."""
    left, top, right, bottom = board.regions[id_].shape.bounds
    below = box(left, bottom, right, 2 * bottom - top)
    is_free = all((region.shape & below).area == 0 for region in board.regions.values())
    shape = below if is_free else board.regions[id_].shape.buffer(-9)
    return replace(board, pits={"well": Pit("well", shape, lethal=True)})


def with_pack(board, id_):
    board = change_region(board, id_, tags=("health",))
    return replace(board, marks={"health": Mark("health", "cross", healing=3)})


def hexes(attack, defend, objective=None, **layout):
    board = with_hex_regions(Map(hex=Hex(**layout)))
    board = change_region(change_region(board, attack, spawn="attack"), defend, spawn="defend")
    return change_region(board, objective, tags=("objective",)) if objective else board


def mirrored(high="", objective=True):
    """Three lanes that are the same from both ends, but for the `high` ground."""
    rows = ("abcdefg", "hijklmn", "opqrstu")
    keys = {
        id_: {
            "zones": (1, 10 + x) if 2 <= x <= 4 else (10 + x, 20 + y + 5 * (x > 3)),
            "elevation": 2 * (id_ in high),
        }
        for y, row in enumerate(rows)
        for x, id_ in enumerate(row)
    }
    keys["h"]["spawn"], keys["n"]["spawn"] = "attack", "defend"
    keys["k"]["tags"] = ("objective",) if objective else ()
    return drawn(" ".join(rows), **keys)


class Obedient:
    """Stands still unless sent somewhere, and uses all it can on the first target."""

    def __init__(self, table):
        self.table = table

    def spawn(self, game, fighter):
        return self.table.starts.get(
            fighter.character.id, game.contest.routes.spawns[fighter.team][0]
        )

    def move(self, game, waiting):
        fighter = waiting[0]
        region = self.table.orders.get(fighter.character.id, fighter.region)
        if region not in game.moves(fighter):
            raise ValueError(f"{fighter.character.name} cannot move to {region}")
        return fighter, region

    def first(self, game, tied):
        return next((f for f in tied if f.character.id == self.table.favourite), tied[0])

    def aim(self, game, fighter, skill, targets):
        return next((f for f in targets if f.character.id == self.table.victim), targets[0])

    def pierce(self, game, user, skill, lines):
        self.table.lines = lines
        return lines[-1]

    def place(self, game, user, moved, ends):
        self.table.ends = ends
        return ends[-1]


class RandomPlayer:
    """Makes any legal move, and uses all that is ready on any legal target."""

    def __init__(self, chance):
        self.chance = chance

    def spawn(self, game, fighter):
        return pick(game.contest.routes.spawns[fighter.team], self.chance)

    def move(self, game, waiting):
        return waiting[0], pick(game.moves(waiting[0]), self.chance)

    def first(self, game, tied):
        return pick(tied, self.chance)

    def aim(self, game, fighter, skill, targets):
        return pick(targets, self.chance)

    def place(self, game, user, moved, ends):
        return pick(ends, self.chance)


class Table:
    def __init__(self, attack, defend, board=None, *, dice=(), starts=None, **rules):
        teams = {"attack": attack, "defend": defend}
        roster = Roster(
            {c.id: c for c in attack + defend},
            rules=Rules(**rules),
            teams={team: tuple(c.id for c in side) for team, side in teams.items()},
        )
        self.dice, self.rolled = list(dice), []
        self.starts, self.orders, self.favourite = starts or {}, {}, None
        self.victim = self.ends = self.lines = None
        arena = Arena(board or field(), roster)
        self.game = Game(arena, [Obedient(self)] * 2, self._roll, 0, logged=True)
        self.outcome = None

    def _roll(self, sides):
        self.rolled.append(sides)
        return self.dice.pop(0)

    def __getitem__(self, name):
        return next(f for team in self.game.teams for f in team if f.character.id == name)

    def turn(self, **orders):
        """Play a turn, and return each use of an ability in it."""
        self.orders, start = orders, len(self.game.events)
        self.outcome = self.game.play_turn()
        return [event for event in self.game.events[start:] if isinstance(event, Used)]

    def actors(self, **orders):
        return [use.who.character.id for use in self.turn(**orders)]

    def abilities(self, **orders):
        return [use.ability.name for use in self.turn(**orders)]
