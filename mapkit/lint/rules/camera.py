"""Rules about a perspective still's camera."""

from collections.abc import Iterator
from functools import partial

from mapkit.edits.borders import set_apart
from mapkit.game.graph import neighbourhood_of
from mapkit.hints import advise
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model.panels import panel_maps


@rule("bad-camera", Severity.ERROR, hexes=False)
def bad_camera(seen: Context) -> Iterator[Finding]:
    """No camera could have taken the still as `[camera]` describes it.

    Its rectangle crosses itself, its uprights disagree wildly, or something is drawn at or beyond
    its horizon. Until that is mended, `derive` refuses the map and nothing is compared with the
    evidence. The Camera tool of `mapkit edit` shows the fault on the picture.
    """
    for error in seen.camera_errors:
        blamed = (str(error.key[1]),) if error.key[0] == "regions" else ()
        yield Finding(error.cause, error.hint or "", error.key, blamed)


@rule("weak-camera", Severity.WARNING, slow=True, hexes=False)
def weak_camera(seen: Context) -> Iterator[Finding]:
    """The camera is too unsure of part of the still, disagrees with the elevations, or is not used.

    A small box says little about the far side of the picture. Add an upright near the regions that
    are named, or fit the box to something larger. If a raised region would stand far from its foot,
    the box's height or the region's elevation is wrong. A picture that has a heightmap is taken to
    be an overhead view, so its camera is not used.
    """
    for id_, alone in panel_maps(seen.board).items():
        key = ("camera",) if id_ is None else ("panels", id_, "camera")
        if alone.camera and alone.heightmap:
            message = "the camera is not used, since the picture has a heightmap"
            yield Finding(message, "remove the one that is not meant", key)
        elif alone.camera and alone.regions:
            from mapkit.derive.footings import describe_misplaced
            from mapkit.derive.plan import camera_of, doubtful_regions

            if misplaced := describe_misplaced(alone, camera_of(alone).projection):
                yield Finding(*misplaced, key)
            if ids := doubtful_regions(alone):
                message = f"the camera is unsure how high a level is at {seen.named(*ids)}"
                yield Finding(message, "add an upright there, or fit a larger box", key, (*ids,))


@rule("perspective-border", Severity.WARNING, slow=True, hexes=False, follows=("overlap",))
def perspective_border(seen: Context) -> Iterator[Finding]:
    """Two regions touch in a perspective still, but lie far apart in the level.

    The higher one hides the ground between them, which is wider than a typical region. Players
    should not step or count range across that border. `mapkit derive` marks it `apart`. To keep it
    as it is, put `locked = ["crossing"]` in its `[[borders]]` entry.

    **Fix** (unsafe): marks the border `apart`.
    """
    from mapkit.derive.drift import drifted_apart

    for a, b in drifted_apart(seen.evidence):
        yield Finding(
            f"{seen.named(a, b)} touch only in the picture's perspective",
            advise("derive-or-lock-crossing", colour="apart"),
            seen.border_key(a, b) or ("regions", a),
            (a, b),
            mark=neighbourhood_of(seen.board).lines.get((a, b)),
            fix=Fix("mark it apart", partial(set_apart, pairs=[(a, b)])),
        )
