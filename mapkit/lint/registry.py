"""The rules by name. A rule's docstring is its page in the manual."""

import inspect
import pkgutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, TypeVar

from mapkit.errors import MapkitError, did_you_mean
from mapkit.hints import advise
from mapkit.lint import rules
from mapkit.lint.finding import Finding, Severity

_Judge = TypeVar("_Judge", bound=Callable[[Any], Iterable[Finding]])


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    judge: Callable[[Any], Iterable[Finding]]
    slow: bool
    hexes: bool
    follows: tuple[str, ...]
    each_panel: bool
    of_roster: bool

    @property
    def manual(self) -> str:
        """Markdown: one line that says what is wrong, then why it matters and what to do."""
        return inspect.getdoc(self.judge) or self.name

    @property
    def summary(self) -> str:
        return " ".join(self.manual.partition("\n\n")[0].split())


_RULES: dict[str, Rule] = {}


def rule(
    name: str,
    severity: Severity,
    *,
    slow: bool = False,
    hexes: bool = True,
    follows: tuple[str, ...] = (),
    each_panel: bool = False,
    of_roster: bool = False,
) -> Callable[[_Judge], _Judge]:
    """Register a rule.

    A `slow` rule reads the evidence. Without `hexes`, it is not checked on hex boards. `follows`
    names the rules whose faults set this one off: a finding is not shown if it names the region
    that one of those has blamed. With `each_panel`, it is given one panel at a time, as a map with
    one picture. A rule `of_roster` is given a `RosterDocument`, and any other a `Context`.
    """

    def register(judge: _Judge) -> _Judge:
        _RULES[name] = Rule(name, severity, judge, slow, hexes, follows, each_panel, of_roster)
        return judge

    return register


@cache
def all_rules() -> dict[str, Rule]:
    """Every rule, in alphabetical order."""
    for module in pkgutil.iter_modules(rules.__path__):
        import_module(f"{rules.__name__}.{module.name}")
    return dict(sorted(_RULES.items()))


def rule_named(word: str) -> Rule:
    """The rule that a person means."""
    name = word.strip().lower().replace("_", "-")
    if name not in all_rules():
        hint = did_you_mean(name, all_rules()) or advise("list-rules")
        raise MapkitError(f'there is no rule "{word}"', hint)
    return all_rules()[name]
