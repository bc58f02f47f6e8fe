"""Rules about a printed board that would mislead its players."""

from collections.abc import Iterator
from functools import partial

from shapely.affinity import translate

from mapkit.edits.borders import set_link
from mapkit.game.graph import border_entries
from mapkit.geometry.shapes import Area, wider_than
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule
from mapkit.model import Crossing, Region, pair


@rule("inset-hides-region", Severity.WARNING)
def inset_hides_region(seen: Context) -> Iterator[Finding]:
    """An inset is printed on top of other regions, or of another inset.

    Players cannot put a pin on what it hides. Move the inset to ground where nobody stands.
    """
    insets = {region.id: _inset_shape(region) for region in seen.regions if region.inset}
    for id_, inset in insets.items():
        panel = seen.board.regions[id_].panel
        hidden = [
            other.id
            for other in seen.regions
            if other.id != id_ and other.panel == panel
            if any(
                shape.intersects(inset) and wider_than(shape & inset, 2 * seen.board.tolerance)
                for shape in (other.shape, insets.get(other.id))
                if shape is not None
            )
        ]
        if hidden:
            yield Finding(
                f"the inset of {seen.named(id_)} is printed over {seen.named(*hidden)}",
                "move the inset to where nobody stands",
                ("regions", id_, "inset"),
                (id_, *hidden),
                mark=inset,
            )


def _inset_shape(region: Region) -> Area:
    left, top, right, bottom = region.shape.bounds
    x, y = region.inset or (0, 0)
    return translate(region.shape, x - (left + right) / 2, y - (top + bottom) / 2)


@rule("link-crosses-red", Severity.WARNING)
def link_crosses_red(seen: Context) -> Iterator[Finding]:
    """A black or blue link joins two neighbours whose border is red.

    The border says that nobody crosses, and the link lets them. Often the link was drawn first and
    forgotten. If it is a real way round, such as a tunnel under a wall, ignore this rule there.

    **Fix** (unsafe): removes the link.
    """
    entries, links = border_entries(seen.board), seen.board.links
    for index, link in enumerate(seen.written.links):
        a, b = two = pair(*link.between)
        border = entries.get(two)
        is_red = border and border.crossing is Crossing.BLOCKED and not border.apart
        is_way = link in links and link.crossing is not Crossing.BLOCKED
        if is_red and is_way and two in seen.neighbours:
            yield Finding(
                f"a {link.crossing.colour} link between {seen.named(a, b)} "
                "crosses their red border",
                "delete the link, or open the border if the way is there",
                ("links", index, "between"),
                two,
                fix=Fix("remove the link", partial(set_link, a=a, b=b, crossing=None)),
            )
