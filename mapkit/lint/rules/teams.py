"""Rules about teams' names and colours."""

from collections.abc import Iterator
from itertools import combinations

from mapkit.errors import did_you_mean
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import rule
from mapkit.render.team_colours import are_alike, colours_of


@rule("unused-team", Severity.WARNING)
def unused_team(seen: Context) -> Iterator[Finding]:
    """A team has a name or a colour, but no spawn.

    Neither prints anywhere. The word in `[teams.WORD]` must be the one that the team's regions have
    as their `spawn`.
    """
    spawns = seen.board.spawns
    for team in seen.board.teams:
        if team not in spawns:
            hint = did_you_mean(team, spawns) or "give it a spawn, or take away its name and colour"
            yield Finding(f'the team "{team}" starts nowhere on the map', hint, ("teams", team))


@rule("teams-alike", Severity.WARNING)
def teams_alike(seen: Context) -> Iterator[Finding]:
    """Two teams have the same name, or colours that are hard to tell apart.

    Players know a standee, a card or a spawn by its team's colour. Change one of the two.
    """
    board = seen.board
    colours = colours_of(board)
    for a, b in combinations([team for team in board.teams.values() if team.id in colours], 2):
        both = f'the teams "{a.id}" and "{b.id}"'
        if a.name and b.name and a.name.casefold() == b.name.casefold():
            yield Finding(
                f'{both} are both called "{b.name}"', "rename one", ("teams", b.id, "name")
            )
        if a.colour and b.colour and are_alike(a.colour, b.colour):
            hint = "give one another colour"
            yield Finding(f"{both} have nearly the same colour", hint, ("teams", b.id, "colour"))
