"""The rule about ground that needs a lift."""

from collections.abc import Iterator
from functools import partial

from mapkit.edits.borders import set_link
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Crossing


@rule("needs-lift", Severity.WARNING, slow=True, hexes=False)
def needs_lift(seen: Context) -> Iterator[Finding]:
    """No walker gets to a part of a 3D level, so the game must have a lift or a jump pad there.

    A level's file does not say where lifts, ladders, jump pads and teleporters lead. The finding
    names the likeliest link: from a part that is named as one, or else by the shortest way.
    If the ground is meant for climbers alone, ignore this rule in that region.

    **Fix** (unsafe): adds that link.
    """
    if not seen.ground.finds_lifts:
        return
    from mapkit.derive.lifts import suggest_lifts

    for foot, top, opens in suggest_lifts(seen.board, seen.ground):
        link = f"link {seen.named(foot)} to {seen.named(top)}"
        yield Finding(
            f"no walker gets to {seen.named(*opens)}",
            f"if a lift or a jump pad leads there, {link}",
            ("regions", top),
            tuple(opens),
            fix=Fix(link, partial(set_link, a=foot, b=top, crossing=Crossing.OPEN)),
        )
