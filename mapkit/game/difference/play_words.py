"""The sentence for each change in regions, movement, range, sight or hit-checks."""

from mapkit.errors import listed
from mapkit.game.difference.change import Change, Kind
from mapkit.model import Map


class PlayWords:
    def __init__(self, old: Map, new: Map) -> None:
        self._board = new
        self._titles = {id_: r.title for id_, r in {**old.regions, **new.regions}.items()}
        self._spires = {*old.kind.spires, *new.kind.spires}

    def describe(self, change: Change) -> str:
        first, *others = change.regions
        a, b = self._titles[first], listed((self._titles[id_] for id_ in others), most=5)
        old, new = change.old, change.new
        match change.kind:
            case Kind.REGION:
                return f"{a} is {self._describe_presence(first, bool(new))}"
            case Kind.ELEVATION:
                return f"{a} is now at elevation {new} (was {old})"
            case Kind.STOREY:
                return f"{a} is now on storey {new} (was {old})"
            case Kind.SPAWN if new:
                return f"{a} is now the {self._board.team_title(str(new))} spawn"
            case Kind.SPAWN:
                return f"{a} is no longer a spawn"
            case Kind.OBJECTIVE:
                return f"{a} is {'now' if new else 'no longer'} an objective"
            case Kind.MOVE | Kind.REACH:
                who, was = _name_movers(new).capitalize(), _name_movers(old)
                verb = "cross" if change.kind == Kind.MOVE else "get"
                way = f"between {a} and {b}" if change.both_ways else f"from {a} to {b}"
                return f"{who} can now {verb} {way} (before: {was})"
            case Kind.RANGE:
                return f"{a} and {b} are {'now' if new else 'no longer'} one step of range apart"
            case Kind.MODIFIER:
                was, now = _format_modifier(old), _format_modifier(new)
                return f"{a} now attacks {b} at {now} (was {was})"
            case Kind.SIGHT:
                return _describe_sight(a, b, change)
        raise ValueError(f"a change of {change.kind} has no sentence")

    def _describe_presence(self, id_: str, is_new: bool) -> str:
        if id_ in self._spires:
            return "no longer a Spire" if is_new else "now a Spire"
        if not is_new:
            return "gone"
        elevation = self._board.regions[id_].elevation
        return f"new, at elevation {elevation}" if elevation else "new"


def _name_movers(value: object) -> str:
    return "only climbers" if value == "climbers" else str(value)


def _format_modifier(value: object) -> str:
    return f"{value:+}" if value else "0"


def _describe_sight(a: str, b: str, change: Change) -> str:
    when = "no longer" if change.new == "hidden" else "now"
    told = f"{a} and {b} {when} see each other" if change.both_ways else f"{a} {when} sees {b}"
    if change.new == "roll":
        return f"{told} on a roll"
    return f"{told} without a roll" if (change.old, change.new) == ("roll", "seen") else told
