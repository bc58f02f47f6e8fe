"""What the designer should know of how the matches lie on the board."""

from collections.abc import Iterator, Sequence

from mapkit.errors import listed
from mapkit.hints import advise
from mapkit.matches.placing import Placed, matches_by_panel
from mapkit.model import Map
from mapkit.model.panels import panel_title

TOO_FAR_OFF = 0.25
"""The share of a match that may lie off the board, for flight and the rooms that it leaves out."""


def find_misfits(board: Map, placed: Sequence[Placed]) -> Iterator[tuple[str | None, str, str]]:
    """The panel, the fault and what to do, for matches that are not lined up, or badly."""
    off = {one.panel: one.off_board for one in placed if one.ids}
    odd = {one.panel: one.fit.find_odd_anchors() for one in placed}
    for panel, matches in matches_by_panel(board).items():
        which = "the match" + (f' on "{panel_title(board, panel)}"' if panel else "")
        if not matches.is_lined_up:
            yield (
                panel,
                f"{which} is not lined up, so it counts for nothing",
                advise("line-up-match"),
            )
        elif found := odd.get(panel):
            odd_one = f"anchor {listed(found[0], joiner='or')} of {which}"
            fault = f"{odd_one} is {found[1]:.0f} m from where the others put it"
            if len(found[0]) == len(matches.anchors):
                fault = f"the anchors of {which} disagree by {found[1]:.0f} m"
            yield panel, fault, advise("line-up-match")
        elif off.get(panel, 0) > TOO_FAR_OFF:
            yield panel, f"{off[panel]:.0%} of {which} lies off the board", advise("line-up-match")


def describe_fit(board: Map, placed: Sequence[Placed]) -> list[str]:
    misfits = find_misfits(board, placed)
    return [f"{fault[0].upper()}{fault[1:]}: " + hint + "." for _, fault, hint in misfits]


def describe_twins(board: Map, overruled: list[str]) -> list[str]:
    names = listed(f'"{board.regions[id_].title}"' for id_ in overruled)
    remark = f"Twins share a floor, so players' heights in {names} were overruled."
    return [remark + " Check the axis and the anchors."] if names else []
