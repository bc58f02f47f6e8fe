"""Results with each team under the name that people call it by, for words and charts."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from mapkit.balance.analysis import Analysis
from mapkit.balance.chokepoints import Chokepoint
from mapkit.balance.results import Playtest, RegionCounts, StyleResult

_T = TypeVar("_T")
_Style = TypeVar("_Style", bound=StyleResult)


def name_playtest_teams(found: Playtest) -> Playtest:
    if not (names := found.team_names):
        return found
    return replace(
        _name_style(found, names),
        cut_off=[replace(walk, team=names[walk.team]) for walk in found.cut_off],
        styles={style: _name_style(games, names) for style, games in found.styles.items()},
        team_names=None,
    )


def _name_style(found: _Style, names: Mapping[str, str]) -> _Style:
    against = found.against and replace(
        found.against,
        wins=_rekey(found.against.wins, names),
        win_rates=_rekey(found.against.win_rates, names),
        changes=_rekey(found.against.changes, names),
        characters=_rekey(found.against.characters, names),
    )
    return replace(
        found,
        wins=_rekey(found.wins, names),
        win_rates=_rekey(found.win_rates, names),
        favours=found.favours and names[found.favours],
        regions={
            id_: RegionCounts(r.name, *(_rekey(by, names) for by in (r.stood, r.kills, r.falls)))
            for id_, r in found.regions.items()
        },
        characters=_rekey(found.characters, names),
        against=against,
    )


def name_analysis_teams(found: Analysis) -> Analysis:
    if not (names := found.team_names):
        return found

    def name_all(points: list[Chokepoint]) -> list[Chokepoint]:
        return [replace(point, teams=[names[team] for team in point.teams]) for point in points]

    curve = found.sight_curve
    return replace(
        found,
        sight_curve=curve and replace(curve, from_=names[curve.from_], to=names[curve.to]),
        distances=_rekey(found.distances, names),
        stages=[
            replace(
                stage,
                to_start=_rekey(stage.to_start, names),
                to_end=_rekey(stage.to_end, names),
                chokepoints=name_all(stage.chokepoints),
            )
            for stage in found.stages
        ],
        chokepoints=name_all(found.chokepoints),
        regions={id_: replace(r, steps=_rekey(r.steps, names)) for id_, r in found.regions.items()},
        team_names=None,
    )


def _rekey(by_team: Mapping[str, _T], names: Mapping[str, str]) -> dict[str, _T]:
    return {names[team]: value for team, value in by_team.items()}
