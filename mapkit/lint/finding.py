"""What a rule reports."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from shapely.geometry.base import BaseGeometry

from mapkit.hints import for_the_terminal
from mapkit.model import Map, Pair


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Fix:
    """An edit that mends a finding. A safe one changes nothing in play, and guesses nothing."""

    title: str
    edit: Callable[[Map], Map] = field(compare=False)
    safe: bool = False


@dataclass(frozen=True)
class Finding:
    """One fault. A rule gives the first fields; `check` fills in the last four."""

    message: str
    hint: str = ""
    key: tuple[str | int, ...] = ()
    """Where it is in the file, such as `("regions", "roof", "zones")`."""
    regions: tuple[str, ...] = ()
    """The regions concerned, the one most at fault first. They all exist."""
    mark: BaseGeometry | None = None
    """The point, line or area at fault, where that says more than the regions do."""
    fix: Fix | None = None
    unsettles: tuple[Pair, ...] = ()
    """Pairs whose border cannot be judged until this is mended."""
    because: "Finding | None" = None
    """The reported finding that this one follows from, and that is shown in its place."""
    is_mild: bool = False
    """Only a warning, even if its rule is an error."""
    rule: str = ""
    severity: Severity = Severity.WARNING
    line: int = 1
    id: str = ""
    """The same for the same fault, wherever its lines move and however it is worded."""

    @property
    def terminal_hint(self) -> str:
        """The hint with commands and flags in place of a script's functions and arguments."""
        return for_the_terminal(self.hint)
