"""The notes of a job's result, which a script reads in its own words."""

from mapkit.hints import for_python


class WithNotes:
    """The base of a frozen result. The command line and the editor word its `notes` again."""

    def __post_init__(self) -> None:
        vars(self)["notes"] = tuple(map(for_python, vars(self)["notes"]))
