"""Which colour each team is drawn in."""

import re
from collections.abc import Collection
from itertools import cycle

from mapkit.render.palette import TEAMS

_NAMED = dict(zip(("red", "blue", "purple", "green"), TEAMS, strict=True))


def team_colours(teams: Collection[str]) -> dict[str, str]:
    """A team called "blue" is drawn blue. The others take the colours that are left, in order."""
    named = {
        team: _NAMED[word]
        for team in teams
        for word in re.findall(r"[^\W\d_]+", team.casefold())
        if word in _NAMED
    }
    if len(set(named.values())) < len(named):
        named = {}
    left = cycle([colour for colour in TEAMS if colour not in named.values()] or TEAMS)
    return {team: named.get(team) or next(left) for team in teams}
