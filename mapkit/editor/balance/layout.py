"""What the layout alone says about balance, as the page draws it."""

from collections.abc import Sequence
from dataclasses import asdict

from mapkit.api.analyze import run_analysis
from mapkit.api.races import measure_races
from mapkit.editor.balance.subject import Subject
from mapkit.editor.scene import Json
from mapkit.game.stages import stages_in_play


def survey_layout(subject: Subject) -> Json:
    """A map with no stages is given as one stage, whose goal is the objective."""
    document = subject.open_draft()
    found, staged = run_analysis(document, matches=False), stages_in_play(document.board)
    races = [asdict(race) for race in measure_races(document)]
    if staged:
        analysed = iter(found.stages)  # It leaves out a stage with no region to fight over.
        for race, now in zip(races, staged, strict=True):
            points = next(analysed).chokepoints if now.fought_over else []
            goals = _name_ends(now.stage.route) | {"High ground": found.high_ground}
            race |= {"goals": goals, "chokepoints": [*map(asdict, points)]}
    else:
        goals = {"Objective": found.objectives, "High ground": found.high_ground}
        races[0] |= {"goals": goals, "chokepoints": [*map(asdict, found.chokepoints)]}
    curve = found.sight_curve
    return {
        "curve": curve and asdict(curve) | {"fit": curve.fit_text},
        "sees": {id_: region.sees for id_, region in found.regions.items()},
        "front": [] if staged else found.narrowest_front or [],
        "stages": races,
    }


def _name_ends(route: Sequence[str]) -> dict[str, Sequence[str]]:
    if len(route) > 1:
        return {"Payload": route[:1], "Checkpoint": route[-1:]}
    return {"Point": route}
