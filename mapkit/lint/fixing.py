"""Making fixes until none is left to make."""

from collections.abc import Callable, Iterable

from mapkit.files.document import Document
from mapkit.game.graph import Graph
from mapkit.lint.finding import Finding, Fix
from mapkit.lint.registry import all_rules
from mapkit.model import Map

_PASSES = 20
"""One fix can uncover another, but never so many in a row."""


def apply_fixes(
    document: Document, check: Callable[[Document], list[Finding]], *, unsafe: bool
) -> tuple[Document, list[Finding], list[Finding]]:
    """The mended document, not yet saved; the findings that were mended; and those left."""
    mended: list[Finding] = []
    findings = check(document)
    for _ in range(_PASSES):
        board, done = _one_pass(document.board, findings, unsafe)
        if not done:
            break
        document = document.changed(board)
        mended += done
        findings = check(document)
    return document, mended, findings


def _one_pass(board: Map, findings: list[Finding], unsafe: bool) -> tuple[Map, list[Finding]]:
    """Drift is mended last, since a change of shape or of border changes the evidence."""
    for slow in (False, True):
        fixes = [(f, f.fix) for f in findings if f.fix and all_rules()[f.rule].slow == slow]
        fixes = [(finding, fix) for finding, fix in fixes if fix.safe or unsafe]
        after, done = _apply_each_fix(board, fixes, None)
        # Two fixes that are each safe may not be together, so the promise is checked.
        if done and not unsafe and _play(after) != (play := _play(board)):
            after, done = _apply_each_fix(board, fixes, play)
        if done:
            return after, done
    return board, []


def _apply_each_fix(
    board: Map, fixes: Iterable[tuple[Finding, Fix]], play: object
) -> tuple[Map, list[Finding]]:
    """With `play`, a fix that would change it is left out."""
    done = []
    for finding, fix in fixes:
        changed = fix.edit(board)
        if changed != board and (play is None or _play(changed) == play):
            board = changed
            done.append(finding)
    return board, done


def _play(board: Map) -> object:
    """What a safe fix could change by accident: only shapes' fixes depend on one another."""
    graph = Graph(board)
    return graph.walks, graph.climbs, graph.shots
