"""What differs in play between two maps' marks and house rules. Looks and names are no change."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from mapkit.model import Map, Region


class MarkChange(NamedTuple):
    """For a region's mark, `old` and `new` are its tag or None. For the rest, they are the text."""

    kind: Literal["mark", "mark_text", "house_rule"]
    regions: tuple[str, ...]
    old: str | None
    new: str | None
    message: str


def mark_changes(old: Map, new: Map, renames: Mapping[str, str]) -> list[MarkChange]:
    """`renames` has the new id of each region that has one."""
    return [
        *_find_moved_marks(old, new, renames),
        *_find_reworded_marks(old, new),
        *_house_rules(old, new),
    ]


def _find_moved_marks(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[MarkChange]:
    def titles(board: Map, region: Region) -> dict[str, str]:
        return {mark.id: mark.title for mark in board.marks_in(region)}

    for id_, before in old.regions.items():
        if after := new.regions.get(renames.get(id_, id_)):
            was, now = titles(old, before), titles(new, after)
            for tag in sorted(was.keys() - now.keys()):
                told = f'{after.title} no longer has the mark "{was[tag]}"'
                yield MarkChange("mark", (after.id,), tag, None, told)
            for tag in sorted(now.keys() - was.keys()):
                told = f'{after.title} now has the mark "{now[tag]}"'
                yield MarkChange("mark", (after.id,), None, tag, told)


def _find_reworded_marks(old: Map, new: Map) -> Iterator[MarkChange]:
    for tag, mark in new.marks.items():
        if tag in old.marks and (was := old.marks[tag].text) != mark.text:
            ids = tuple(region.id for region in new.regions.values() if tag in region.tags)
            says = f'says "{" ".join(mark.text.split())}"' if mark.text else "has no rule"
            yield MarkChange(
                "mark_text", ids, was, mark.text, f'The mark "{mark.title}" now {says}'
            )


def _house_rules(old: Map, new: Map) -> Iterator[MarkChange]:
    was, now = (
        "\n\n".join(rule.text.strip() for rule in b.house_rules) or None for b in (old, new)
    )
    if was != now:
        how = "have changed" if was and now else "are new" if now else "are gone"
        yield MarkChange("house_rule", (), was, now, f"The house rules {how}")
