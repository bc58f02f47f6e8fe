"""The log that Overwatch writes for the Workshop mode ScrimTime.

A line is a clock, the event, the match's seconds, and then the event's own fields. Those that have
places end in them, in brackets: the player's, and then the target's.
"""

import math
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.matches.recording import Numbering, Recording

_LINE = re.compile(r"^[ \t]*\[\d+:\d\d:\d\d\] *,([^,\n]*),(\d{1,9}(?:\.\d+)?),(.*)", re.MULTILINE)
_NUMBER = r" *(-?\d{1,5}(?:\.\d+)?) *"
_PLACE = re.compile(rf"\({_NUMBER},{_NUMBER},{_NUMBER}\)")
_AMOUNT = re.compile(r" *-?[\d.]* *")
_HITS = ("damage", "kill", "****")
"""The game's word filter may star out a kill."""
_UNAIMED = re.compile(r"0|ability \d|ultimate", re.IGNORECASE)
"""Turrets, orbs, poisons and blasts are among these, and need no sight."""
_NOWHERE = (math.nan,) * 3
_EVERY = 0.5
"""Seconds. A beam or an aura is logged many times a second, and once in so long says as much."""

_Row = tuple[float, str, str, str, tuple[float, ...], tuple[float, ...], int]


def is_log(text: str) -> bool:
    return _LINE.search(text, 0, 10_000) is not None


def read_log(text: str, path: Path) -> Recording:
    rows = list(_read_events(text, path))
    if not rows:
        raise MapkitError(
            "this log has no positions",
            "record the match again with ScrimTime (Workshop code DKEEH), with its Workshop "
            "settings for logging damage, healing, abilities and player positions turned on",
            file=path,
        )
    time, team, player, hero, at, to, round_ = zip(*rows, strict=True)
    players, teams = Numbering(), Numbering()
    return Recording(
        np.array(time),
        np.array([players[name] for name in player]),
        np.array([teams[name] for name in team]),
        np.array(hero, object),
        np.array(at),
        np.array(to),
        np.array(round_),
    )


def _read_events(text: str, path: Path) -> Iterator[_Row]:
    round_, told = 1, set[tuple[object, ...]]()
    for line in _LINE.finditer(text):
        event, time, fields = line[1].strip().lower(), float(line[2]), line[3].split(",")
        if event == "round_start" and fields[0].strip().isdecimal():
            round_ = int(fields[0][:4])
        places = [tuple(map(float, place)) for place in _PLACE.findall(line[3])][-2:]
        if len(fields) < 6 * len(places):
            continue
        if len(places) == 2 and event in _HITS and not _AMOUNT.fullmatch(fields[7]):
            # Every field is then out of place, and a handle would be stored as a hero.
            cause = "this hit has no amount where it should, as when a team's name has a comma"
            number = text.count("\n", 0, line.start()) + 1
            raise MapkitError(cause, "take the comma out, all through", file=path, line=number)
        people = [(fields[3 * n : 3 * n + 3], place) for n, place in enumerate(places)]
        # The game gives the origin for somebody who has left.
        people = [(who, place) for who, place in people if any(place) and who[1]]
        for (team, player, hero), place in people:
            if (key := (round_, team, player, time // _EVERY)) not in told:
                told.add(key)
                yield time, team, player, hero, place, _NOWHERE, round_
        if event in _HITS and len(people) == 2 and not _UNAIMED.fullmatch(fields[6].strip()):
            ((team, player, hero), place), ((_, target, _), there) = people
            if player != target and (hit := (round_, team, player, target, time // 1)) not in told:
                told.add(hit)
                yield time, team, player, hero, place, there, round_
