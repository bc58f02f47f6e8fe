"""How a slow job tells its caller how far it is, without knowing about terminals."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the job's name, the steps done and the steps in all."""


def silent(job: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""
