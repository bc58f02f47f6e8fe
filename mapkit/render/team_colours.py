"""Which colour each team is drawn in."""

import math
import re
from collections.abc import Collection, Mapping

from mapkit.model import Map
from mapkit.model.theme import COLOUR_WORDS
from mapkit.render.palette import TEAMS, rgb

_ALIKE = 0.22
"""Two colours look alike if they are this close, with red, green and blue each from 0 to 1."""


def colours_of(board: Map) -> dict[str, str]:
    """Each team's colour by its id: the map's own, or else one that its name suggests."""
    hints = {id_: team.colour or team.name or id_ for id_, team in board.teams.items()}
    return team_colours(board.spawns, hints)


def colours_by_title(board: Map) -> dict[str, str]:
    return {board.team_title(team): colour for team, colour in colours_of(board).items()}


def team_colours(teams: Collection[str], hints: Mapping[str, str] | None = None) -> dict[str, str]:
    """A team called "yellow" is drawn yellow. The others take colours unlike those, in order.

    A team's hint is its own colour, or a name that is looked at before its id.
    """
    said = {team: (hints or {}).get(team, "") for team in teams}
    found = {team: hint for team, hint in said.items() if re.fullmatch(r"#[0-9a-f]{6}", hint)}
    for team in teams:
        words = re.findall(r"[^\W\d_]+", f"{said[team]} {team}".casefold())
        named = next((COLOUR_WORDS[word] for word in words if word in COLOUR_WORDS), None)
        if named and team not in found and _is_free(named, found):
            found[team] = named
    for place, team in enumerate(teams):
        usual = TEAMS[place % len(TEAMS)]
        found.setdefault(team, next((c for c in (usual, *TEAMS) if _is_free(c, found)), usual))
    return {team: found[team] for team in teams}


def are_alike(a: str, b: str) -> bool:
    return math.dist(rgb(a), rgb(b)) < _ALIKE


def _is_free(colour: str, taken: Mapping[str, str]) -> bool:
    return not any(are_alike(colour, other) for other in taken.values())
