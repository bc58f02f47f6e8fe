"""The rules' manual, made from their docstrings."""

from mapkit.lint.finding import Severity
from mapkit.lint.registry import Rule, all_rules

_OPENING = """\
# Lint rules

<!-- Made from the rules' docstrings: UPDATE_DOCS=1 pytest tests/lint/test_manual.py -->

`mapkit lint` checks these, and `mapkit rule NAME` prints any one of them. An error fails the run;
a warning does so only with `--strict`. [Lint and CI](ci.md) has the options, the ignores and the
fixes.
"""


def rule_page(rule: Rule) -> str:
    """One rule's Markdown, without a heading."""
    facts = ["An error." if rule.severity is Severity.ERROR else "A warning."]
    if rule.of_roster:
        facts.append("It is checked on rosters.")
    if rule.slow:
        facts.append("It compares the map with its evidence.")
    if not rule.hexes:
        facts.append("It is not checked on hex boards.")
    return f"{rule.manual}\n\n*{' '.join(facts)}*"


def rules_page() -> str:
    rules = all_rules().values()
    table = ["| Rule | Level | Finds |", "|---|---|---|"]
    table += [f"| [`{r.name}`](#{r.name}) | {r.severity} | {r.summary} |" for r in rules]
    pages = [f"## {rule.name}\n\n{rule_page(rule)}\n" for rule in rules]
    return "\n".join([_OPENING, *table, "", *pages])
