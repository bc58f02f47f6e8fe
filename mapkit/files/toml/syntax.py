"""Parsing TOML, with its errors put in words that name the likely slip."""

import re
import tomllib
from pathlib import Path
from typing import Any

from mapkit.errors import MapkitError

# What a line that does not parse may show, most telling first.
_SLIPS = (
    (r"^(<{7}|={7}|>{7}|\|{7})", "a merge conflict is still marked here", "keep one side of it"),
    (r"^\s*```", "this is Markdown's fence, not part of the file", "delete the line"),
    (r"[\x00-\x08\x0b-\x1f\x7f]", "there is an invisible control character here", "delete it"),
    (r"[“”„‘’«»]", "curly quotes are not TOML quotes", 'retype them as straight ones: "'),
    (
        r"[\u00a0\u2000-\u200d\u202f\u3000\ufeff]",
        "there is a non-breaking or invisible space here",
        "retype the line's spaces",
    ),
    (
        r'=\s*"[^"]*\\',
        'a backslash starts an escape between "double quotes"',
        "use forward slashes, or 'single quotes'",
    ),
    (r"=\s*-?\d+,\d", "a number has a comma in it", "write decimals with a point, as in 2.5"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "true and false are in lower case", "retype it so"),
    (r"=\s*\[?\s*[−–]\d", "this dash is not a minus sign", "retype it as -"),
    (r"=\s*(#|$)", "this key has no value", "give it one, or delete the line"),
    (r"""=\s*\[?\s*(?!true|false)\d*[^\W\d]""", "text needs quotes", 'write it as "text"'),
    (
        r"""^\s*\[[^"'\]]*([^\x00-\x7f]|\w \w)""",
        "a name with spaces or letters beyond A to Z needs quotes",
        'write it like [regions."Łódź yard"]',
    ),
    (r"^\s*[\w-]+\s*:", "a key and its value are joined by =", "replace the colon"),
)

_MOST_PARTS = 32
# tomllib takes memory as the square of a key's parts.
_LONG_KEY = re.compile(
    rf"""\.(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){{{_MOST_PARTS - 1}}}"""
)


def parse(text: str, file: Path | str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        cause = f"this key is past the limit of {_MOST_PARTS} dotted parts"
        line = text.count("\n", 0, long_key.start()) + 1
        raise MapkitError(cause, "check that this is the right file", file=file, line=line)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explain_error(str(error), text, file) from None
    except (RecursionError, ValueError):
        cause = "a value is nested too deeply or has too many digits"
        raise MapkitError(cause, "check that this is the right file", file=file) from None


def _explain_error(message: str, text: str, file: Path | str) -> MapkitError:
    lines = text.rstrip().split("\n")
    problem, _, place = message.rpartition(" (at ")
    at = re.match(r"line (\d+)", place)
    number = min(int(at[1]), len(lines)) if at else len(lines)
    line = lines[number - 1].rstrip("\r")[:2000]
    if problem.startswith(("Cannot declare", "Cannot overwrite", "Duplicate")):
        name = line.partition("#")[0].partition("=")[0].strip()
        cause, hint = f"{name} is here twice", "rename or delete one of them"
    else:
        fallback = (
            f"this is not valid TOML: {problem[0].lower()}{problem[1:]}",
            "check the quotes, commas and brackets here and on the line before",
        )
        cause, hint = next(((c, h) for sign, c, h in _SLIPS if re.search(sign, line)), fallback)
    return MapkitError(cause, hint, file=file, line=number)
