"""What differs in play between two maps' marks and house rules. Looks and names are no change."""

from collections.abc import Iterator, Mapping
from itertools import zip_longest

from mapkit.game.difference.change import Change, Kind
from mapkit.model import Map, Region


def find_mark_changes(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[Change]:
    """For a region's mark, `old` and `new` are its tag or None. For the rest, they are the text."""
    yield from _find_moved_marks(old, new, renames)
    yield from _find_reworded_marks(old, new)
    yield from _find_house_rule_changes(old, new)


def _find_moved_marks(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[Change]:
    def titles(board: Map, region: Region) -> dict[str, str]:
        return {mark.id: mark.title for mark in board.marks_in(region)}

    earlier = {renames.get(id_, id_): region for id_, region in old.regions.items()}
    for id_, after in new.regions.items():
        was, now = titles(old, earlier[id_]) if id_ in earlier else {}, titles(new, after)
        for tag in sorted(was.keys() - now.keys()):
            told = f'{after.title} no longer has the mark "{was[tag]}"'
            yield Change(Kind.MARK, (id_,), tag, None, told)
        for tag in sorted(now.keys() - was.keys()):
            told = f'{after.title} now has the mark "{now[tag]}"'
            yield Change(Kind.MARK, (id_,), None, tag, told)


def _find_reworded_marks(old: Map, new: Map) -> Iterator[Change]:
    for tag, mark in new.marks.items():
        ids = tuple(region.id for region in new.regions.values() if tag in region.tags)
        was = old.marks[tag].text if tag in old.marks else None
        if was != mark.text and (ids or tag in old.marks):
            says = f"says {_quote(mark.text)}" if mark.text else "has no rule"
            told = f'The mark "{mark.title}" now {says}'
            yield Change(Kind.MARK_TEXT, ids, was, mark.text, told + _recall(was))


def _find_house_rule_changes(old: Map, new: Map) -> Iterator[Change]:
    """The rules are matched by their text, so that one put in early does not change the rest."""
    before, after = ([rule.text.strip() for rule in board.house_rules] for board in (old, new))
    gone = [text for text in before if text not in after]
    added = [text for text in after if text not in before]
    for was, now in zip_longest(gone, added):
        if was and now:
            told = f"A house rule now says {_quote(now)}{_recall(was)}"
        else:
            told = f"A house rule is {'gone' if was else 'new'}: {_quote(was or now or '')}"
        yield Change(Kind.HOUSE_RULE, (), was, now, told)


def _recall(text: str | None) -> str:
    return f" (was {_quote(text)})" if text else ""


def _quote(text: str) -> str:
    return f'"{" ".join(text.split())}"'
