"""A cache that is read at the speed of a dictionary, which a cached function is not."""

from collections.abc import Callable
from typing import TypeVar

_Question = TypeVar("_Question")
_Answer = TypeVar("_Answer")


class Answers(dict[_Question, _Answer]):
    """Works out what it lacks when indexed. It starts afresh at `most`, to bound its memory."""

    def __init__(self, work_out: Callable[[_Question], _Answer], most: int = 4096) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, question: _Question) -> _Answer:
        if len(self) >= self._most:
            self.clear()
        answer = self[question] = self._work_out(question)
        return answer
