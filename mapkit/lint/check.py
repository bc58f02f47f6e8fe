"""Running the rules on one map, so that one fault gives one finding."""

import hashlib
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import replace
from functools import partial

from mapkit.files.document import Document
from mapkit.files.roster.document import RosterDocument
from mapkit.files.toml.positions import Positions
from mapkit.hints import for_python
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import Rule, all_rules, rule_named
from mapkit.model import Map
from mapkit.model.panels import OWN_KEYS
from mapkit.progress import Progress, silent


def check(
    document: Document,
    *,
    slow: bool = True,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    progress: Progress = silent,
) -> list[Finding]:
    """A map's findings, by line. Without `slow`, nothing is compared with the evidence."""
    run = _Run(document, chosen_rules(select, ignore), chosen_rules((), ignore), progress, slow)
    return _by_line(run.findings(), document.positions)


def check_roster(
    document: RosterDocument, *, select: Collection[str] = (), ignore: Collection[str] = ()
) -> list[Finding]:
    """A roster's findings, by line."""
    rules = (all_rules()[name] for name in chosen_rules(select, ignore))
    findings = (
        replace(f, rule=rule.name, severity=rule.severity)
        for rule in rules
        if rule.of_roster
        for f in _with_ids(rule.name, list(rule.judge(document)))
    )
    return _by_line(findings, document.positions)


def _by_line(findings: Iterable[Finding], positions: Positions) -> list[Finding]:
    placed = (replace(f, line=positions.line(*f.key), hint=for_python(f.hint)) for f in findings)
    return sorted(placed, key=lambda finding: (finding.line, finding.rule))


def chosen_rules(select: Iterable[str], ignore: Iterable[str]) -> set[str]:
    """The rules selected, or all of them, less those ignored. An unknown name is refused."""
    selected = {rule_named(word).name for word in select} or set(all_rules())
    return selected - {rule_named(word).name for word in ignore}


class _Run:
    """Rules run when first asked for, so a cause is always known before what follows from it.

    Only the `chosen` rules are reported. `unused-ignore` may try any that is `allowed`.
    """

    def __init__(
        self,
        document: Document,
        chosen: set[str],
        allowed: set[str],
        progress: Progress,
        slow: bool,
    ) -> None:
        self._chosen, self._allowed = chosen, allowed
        self._seen = Context(document, self, progress, slow)
        self._found: dict[str, list[Finding]] = {}

    def findings(self) -> list[Finding]:
        seen, judges_evidence = self._seen, any(all_rules()[name].slow for name in self._chosen)
        # With nothing to say why they found nothing, the rules that were asked for would pass.
        if judges_evidence and "missing-file" in self._allowed - self._chosen:
            for alone in seen.panels.values():
                if failure := alone.ground_error if alone.size else alone.picture_error:
                    raise failure
        if judges_evidence and "bad-camera" in self._allowed - self._chosen and seen.camera_errors:
            raise seen.camera_errors[0]
        return [finding for name in sorted(self._chosen) for finding in self.reported(name)]

    def reported(self, name: str) -> list[Finding]:
        return self._found[name] if name in self._chosen and self.tried(name) else []

    def tried(self, name: str) -> bool:
        rule = all_rules()[name]
        if name not in self._allowed or rule.of_roster:
            return False
        if rule.slow and not self._seen.has_evidence:
            return False
        if name != "overlap" and self._seen.pile and self.reported("overlap"):
            return False
        if name not in self._found:
            applies = rule.hexes or self._seen.board.kind.has_own_shapes
            self._found[name] = self._judged(rule) if applies else []
        return True

    def _judged(self, rule: Rule) -> list[Finding]:
        seen, shown = self._seen, []
        causes = (*rule.follows, "invalid-shape") if rule.slow else rule.follows
        blamed = {f.regions[0]: f for name in causes for f in self.reported(name) if f.regions}
        for finding in _with_ids(rule.name, list(_judge(rule, seen))):
            cause = finding.because or next(
                (blamed[r] for r in finding.regions if r in blamed), None
            )
            severity = Severity.WARNING if finding.is_mild else rule.severity
            if seen.excused(rule.name, *finding.regions):
                continue
            if rule.name in seen.board.lint.ignore:
                seen.used_ignores.add((rule.name, None))
            elif not _hides(cause, severity):
                shown.append(replace(finding, rule=rule.name, severity=severity))
        return shown


def _judge(rule: Rule, seen: Context) -> Iterator[Finding]:
    if not rule.each_panel:
        yield from rule.judge(seen)
        return
    for panel, alone in seen.panels.items():
        for finding in rule.judge(alone):
            fix, key = finding.fix, finding.key
            if fix and alone is not seen:
                fix = replace(fix, edit=partial(_fix_panel, panel, fix.edit))
            if panel is not None and key and key[0] in OWN_KEYS:
                key = ("panels", panel, *key)
            yield replace(finding, fix=fix, key=key)


def _fix_panel(panel: str | None, edit: Callable[[Map], Map], board: Map) -> Map:
    from mapkit.edits.on_panel import edit_panel

    return edit_panel(board, panel, edit)


def _with_ids(rule: str, findings: list[Finding]) -> Iterator[Finding]:
    """A fault is known by its rule and regions. Several on the same ones differ by their place."""
    subjects = [(f.regions, *(k for k in f.key if isinstance(k, str))) for f in findings]
    shared, met = Counter(subjects), Counter[str]()
    for finding, subject in zip(findings, subjects, strict=True):
        detail = ""
        if shared[subject] > 1 or not finding.regions:
            detail = finding.message if finding.mark is None else str(finding.mark.bounds)
        stem = f"{rule}-{hashlib.sha256(ascii((subject, detail)).encode()).hexdigest()[:10]}"
        met[stem] += 1
        yield replace(finding, id=stem if met[stem] == 1 else f"{stem}-{met[stem]}")


def _hides(cause: Finding | None, severity: Severity) -> bool:
    """A warning never stands in for an error, or a broken map would pass."""
    return cause is not None and cause.severity in (Severity.ERROR, severity)
