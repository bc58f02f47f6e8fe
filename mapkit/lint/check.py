"""Running the rules on one map, so that one fault gives one finding."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from mapkit.files.document import Document
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import Rule, all_rules, rule_named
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
    rules = {name: all_rules()[name] for name in sorted(chosen_rules(select, ignore))}
    return _Run(document, rules, progress, slow).findings()


def chosen_rules(select: Iterable[str], ignore: Iterable[str]) -> set[str]:
    """The rules selected, or all of them, less those ignored. An unknown name is refused."""
    selected = {rule_named(word).name for word in select} or set(all_rules())
    return selected - {rule_named(word).name for word in ignore}


class _Run:
    """Rules run when first asked for, so a cause is always known before what follows from it."""

    def __init__(
        self, document: Document, rules: dict[str, Rule], progress: Progress, slow: bool
    ) -> None:
        self._document, self._rules = document, rules
        self._seen = Context(document.board, self._reported, progress, slow)
        self._shown: dict[str, list[Finding]] = {}
        self._hidden_errors: dict[int, Finding] = {}

    def findings(self) -> list[Finding]:
        shown = [finding for name in self._rules for finding in self._reported(name)]
        placed = (replace(self._weighed(f), line=self._document.line(*f.key)) for f in shown)
        return sorted(placed, key=lambda finding: (finding.line, finding.rule))

    def _reported(self, name: str) -> list[Finding]:
        if name not in self._shown:
            rule = self._rules.get(name)
            self._shown[name] = self._judged(rule) if rule and self._applies(rule) else []
        return self._shown[name]

    def _applies(self, rule: Rule) -> bool:
        board = self._seen.board
        if rule.slow and (rule.name in board.lint.ignore or not self._seen.has_evidence):
            return False
        self._seen.checked.add(rule.name)
        return rule.hexes or not board.hex

    def _judged(self, rule: Rule) -> list[Finding]:
        seen, shown = self._seen, []
        causes = (*rule.follows, "invalid-shape") if rule.slow else rule.follows
        blamed = {f.regions[0]: f for name in causes for f in self._reported(name) if f.regions}
        for finding in rule.judge(seen):
            cause = finding.because or next(
                (blamed[r] for r in finding.regions if r in blamed), None
            )
            if seen.excused(rule.name, *finding.regions):
                continue
            if rule.name in seen.board.lint.ignore:
                seen.used_ignores.add((rule.name, None))
            elif cause is None:
                shown.append(replace(finding, rule=rule.name, severity=rule.severity))
            elif rule.severity is Severity.ERROR:
                self._hidden_errors.setdefault(id(cause), finding)
        return shown

    def _weighed(self, finding: Finding) -> Finding:
        """A warning that is shown in an error's place must fail the build as the error would."""
        error = self._hidden_errors.get(id(finding))
        if error is None or finding.severity is Severity.ERROR:
            return finding
        message = f"{finding.message}, so {error.message}"
        return replace(finding, message=message, severity=Severity.ERROR)
