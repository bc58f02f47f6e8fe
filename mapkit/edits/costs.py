"""What an edit cost besides what it was for, found by comparing the maps before and after it."""

from collections.abc import Iterable, Iterator

from mapkit.edits.keeping import find_heirs, gone_regions
from mapkit.edits.stages import stage_costs
from mapkit.errors import counted, listed
from mapkit.model import OBJECTIVE, Map, Region


def describe_losses(before: Map, after: Map) -> list[str]:
    """What went with regions that were deleted, cut or drawn again, in sentences."""
    gone = gone_regions(before, after)
    if not gone and before.regions.keys() == after.regions.keys():
        return []
    return [*_what_stood(before, after, gone), *stage_costs(before, after)]


def _what_stood(before: Map, after: Map, gone: list[Region]) -> Iterator[str]:
    """What became of the spawns, marks, links and expectations of the regions that have gone."""
    heirs = find_heirs(before, after)
    lost = []
    for old in gone:
        heir = after.regions.get(heirs.get(old.id, ""))
        if heir and heir.shape == old.shape:
            continue  # It was only renamed.
        had, has = _bearings(before, old), _bearings(after, heir) if heir else []
        if heir and heir.id != old.id and (moved := [thing for thing in had if thing in has]):
            yield f'"{heir.title}" now has {listed(moved)}, which "{old.title}" had.'
        lost += [f'{thing} at "{old.title}"' for thing in had if thing not in has]
    if gone:
        lost += _fewer(len(before.links), len(after.links), "link")
        lost += _fewer(_expected(before), _expected(after), "expectation")
    if lost:
        yield f"This also removed {listed(lost)}. Undo brings all back."


def _bearings(board: Map, region: Region) -> list[str]:
    """What players would miss, if the region went."""
    spawn = [f"the spawn of {board.team_title(region.spawn)}"] if region.spawn else []
    goal = ["the objective"] if OBJECTIVE in region.tags else []
    marks = [f'the mark "{board.marks[tag].title}"' for tag in region.tags if tag in board.marks]
    return [*spawn, *goal, *marks]


def _expected(board: Map) -> int:
    return sum(len(entry.sees) + len(entry.hidden) for entry in board.expect)


def _fewer(was: int, now: int, noun: str) -> Iterable[str]:
    return [counted(was - now, noun)] if now < was else []


def describe_moved_cover(before: Map, after: Map) -> Iterator[str]:
    if before.regions == after.regions:
        return
    moved = [
        wall
        for id_, wall in after.walls.items()
        if (old := before.walls.get(id_)) and not wall.traced and old.top != wall.top
    ]
    if moved:
        tops = listed(dict.fromkeys(f"{wall.top:g}" for wall in moved))
        yield f"The cover there stays as high above its ground, so its top is now {tops}."
