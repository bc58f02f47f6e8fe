"""An analysis in words and rows, the same on a terminal and in a PDF report."""

from collections.abc import Iterable, Iterator

from mapkit.balance.analysis import Analysis
from mapkit.balance.reach import StepCount
from mapkit.balance.real_play import match_sections
from mapkit.balance.sections import ROWS, broken_road_notes, table_or_note
from mapkit.balance.sight_curve import SightCurve
from mapkit.balance.stage_analysis import StageAnalysis
from mapkit.balance.team_names import name_analysis_teams
from mapkit.errors import counted, listed
from mapkit.hints import advise
from mapkit.render.report_parts import Section

_NO_OBJECTIVE = 'No region has the tag "objective".'


def analysis_sections(found: Analysis) -> dict[str, Section]:
    found = name_analysis_teams(found)
    names = {id_: region.name for id_, region in found.regions.items()}
    return {
        "curve": _curve(found.sight_curve),
        **_stage_sections(found.stages, names),
        "distances": _distances(found, names),
        "chokepoints": _chokepoints(found, names),
        "sees": table_or_note(
            "Regions that see most",
            "No region sees another: give them zones, or " + advise("derive") + ".",
            ("Region", "Sees", "Elevation"),
            [
                (names[r], f"{found.regions[r].sees:g}", found.regions[r].elevation)
                for r in found.sees_most
            ],
        ),
        "reach": table_or_note(
            "Hardest to reach, in steps from a spawn",
            "This needs a spawn, and somewhere to go.",
            ("Region", "Walker", "Climber"),
            [
                (names[row.region], _steps(row.walker), _steps(row.climber))
                for row in found.hardest_to_reach
            ],
        ),
        "lines": table_or_note(
            "Longest sightlines",
            "There are none.",
            ("From", "To", "Range", "Pixels"),
            [
                (names[s.from_], names[s.to], _steps(s.range), f"{s.length:,.0f}")
                for s in found.longest_sightlines
            ],
            name_columns=2,
        ),
        **(match_sections(found.matches, names) if found.matches else {}),
    }


def _steps(steps: int | None) -> str:
    return "no way" if steps is None else str(steps)


def _steps_row(label: str, by_team: Iterable[StepCount]) -> list[str]:
    return [label, *(f"{_steps(steps.walker)} / {_steps(steps.climber)}" for steps in by_team)]


def _stage_sections(stages: list[StageAnalysis], names: dict[str, str]) -> dict[str, Section]:
    return {f"stage {n}": _stage(n, stage, names) for n, stage in enumerate(stages, 1)}


def _stage(number: int, stage: StageAnalysis, names: dict[str, str]) -> Section:
    start, end, is_road = names[stage.route[0]], names[stage.route[-1]], len(stage.route) > 1
    what = f"Capture {start}"
    if is_road:
        what = f"Move the payload {counted(len(stage.route) - 1, 'step')}, from {start} to {end}"
    notes = [f"{what}. It adds {counted(stage.turns, 'turn')} to the clock."]
    notes += broken_road_notes(stage.name, stage.broken, names)
    notes += _head_starts(stage.to_start, "to its start" if is_road else "to the point")
    seen = f"The {'road' if is_road else 'point'} is seen from {stage.seen_from:g} regions"
    best = [names[o.region] + (" (above it)" if o.above else "") for o in stage.overlooks]
    notes.append(
        seen
        + (" on average" if is_road else "")
        + (f", best from {listed(best)}." if best else ".")
    )
    if stage.chokepoints:
        chokes = [f"{names[c.region]} ({listed(c.teams)})" for c in stage.chokepoints]
        notes.append(f"Chokepoints on the way there: {listed(chokes, most=5)}.")
    rows = [_steps_row(start, stage.to_start.values())] if stage.to_start else []
    rows += [_steps_row(end, stage.to_end.values())] if is_road and rows else []
    title = stage.name if stage.name == f"Stage {number}" else f"Stage {number}: {stage.name}"
    return Section(title, notes, ("Steps, walker / climber", *stage.to_start), rows)


def _curve(curve: SightCurve | None) -> Section:
    if curve is None:
        return Section("Sight curve", ["This needs two teams' spawns, and a way between them."])
    verdict = (
        f"A bell: it fits {curve.fit_text}, and peaks {curve.peak:.0%} of the way "
        f"from {curve.from_} to {curve.to}."
        if curve.is_bell
        else f"Not a bell: {'; '.join(curve.faults)}."
    )
    most = max(point.sees for point in curve.points) or 1
    ends: dict[float, str] = {0: curve.from_, 1: curve.to}
    rows = [
        (
            ends.get(point.position, f"{point.position:.0%}"),
            f"{point.sees:.1f}",
            f"{point.bell:.1f}",
            "#" * round(30 * point.sees / most),
        )
        for point in curve.points
    ]
    return Section("Sight curve", [verdict], ("Position", "Regions seen", "Best bell", ""), rows)


def _distances(found: Analysis, names: dict[str, str]) -> Section:
    title, teams = "Steps from each spawn, walker / climber", found.distances
    if not teams:
        return Section(title, ["The map has no spawn."])

    rows = []
    notes: list[str] = []
    for label, ids, if_none in (
        ("objective", found.objectives, [] if found.stages else [_NO_OBJECTIVE]),
        ("high ground", found.high_ground, ["The board is level."]),
    ):
        nearest = {
            team: steps.objective if label == "objective" else steps.high_ground
            for team, steps in teams.items()
        }
        notes += _head_starts(nearest, label) if ids else if_none
        if len(ids) > 1:
            rows.append(_steps_row(f"Nearest {label}", list(nearest.values())))
        for id_ in ids[:ROWS]:
            rows.append(_steps_row(f"{names[id_]} ({label})", [*found.regions[id_].steps.values()]))
    return Section(title, notes, ("To", *teams), rows)


def _head_starts(steps: dict[str, StepCount], goal: str) -> Iterator[str]:
    if len(steps) < 2:
        return
    leads: dict[tuple[str, str], list[str]] = {}
    for mover in ("walker", "climber"):
        counts = {
            team: by.walker if mover == "walker" else by.climber for team, by in steps.items()
        }
        ways = sorted((count, team) for team, count in counts.items() if count is not None)
        if len(ways) == 1:
            before, after = f"only {ways[0][1]}'s", "can get there"
        elif not ways:
            before, after = "no", "can get there"
        elif lead := ways[1][0] - ways[0][0]:
            before, after = f"{ways[0][1]}'s", f"are {counted(lead, 'step')} nearer"
        else:
            continue
        leads.setdefault((before, after), []).append(f"{mover}s")
    said = [f"{before} {listed(movers)} {after}" for (before, after), movers in leads.items()]
    yield f"{goal[:1].upper()}{goal[1:]}: {'; '.join(said) or 'the teams are equally near'}."


def _chokepoints(found: Analysis, names: dict[str, str]) -> Section:
    notes = (
        ["These are between the first spawns. Each stage lists its own."] if found.stages else []
    )
    if not found.distances or (len(found.distances) < 2 and not found.objectives):
        notes.append("This needs a spawn, and an objective or another team's spawn.")
    elif not _has_a_walk(found):
        goal = "an objective" if found.objectives else "the other spawn"
        notes.append(f"No walker can get to {goal}.")
    elif not found.chokepoints:
        notes.append("None: closing any one region makes no walker's route longer.")
    if front := found.narrowest_front:
        notes.append(
            f"The narrowest front between the spawns is {counted(len(front), 'region')} wide: "
            f"{listed(names[id_] for id_ in front)}."
        )
    rows = [
        (
            names[point.region],
            listed(point.teams),
            f"{point.traffic:.0%}",
            "no way" if point.detour is None else f"+{counted(point.detour, 'step')}",
        )
        for point in found.chokepoints[:ROWS]
    ]
    return Section("Chokepoints", notes, ("Region", "For", "Its routes", "If closed"), rows, 2)


def _has_a_walk(found: Analysis) -> bool:
    if found.objectives:
        return any(by.objective.walker is not None for by in found.distances.values())
    walks = ([by.walker for by in r.steps.values()] for r in found.regions.values())
    return any(0 in steps and any(steps) for steps in walks)
