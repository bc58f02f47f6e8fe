"""Lengths on paper, as people type them."""

import math
import re

from mapkit.errors import MapkitError

_MILLIMETRES = {"mm": 1.0, "cm": 10.0, "m": 1000.0, "in": 25.4, "inch": 25.4, "inches": 25.4}
_LENGTH = re.compile(r'(\d+(?:[.,]\d*)?|[.,]\d+)\s*([a-z]+|")')


class Inches(float):
    """Millimetres that were typed as inches, and so are written and shown as inches."""


def parse_length(text: str) -> float:
    """The millimetres in `800mm`, `80 cm`, `80,5cm` or `31.5in`."""
    match = _LENGTH.fullmatch(text.strip().lower())
    unit = _MILLIMETRES.get(match[2].replace('"', "in")) if match else None
    if not match or not unit:
        raise MapkitError(f'"{text}" is not a length', 'write it like "800mm", "80cm" or "31.5in"')
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", match[1]):
        whole, fraction = match[1].replace(",", ""), match[1].replace(",", ".")
        raise MapkitError(
            f'"{text}" could mean {whole} or {fraction}', "write one of those, with its unit"
        )
    length = float(match[1].replace(",", ".")) * unit
    if not math.isfinite(length):
        raise MapkitError(f'"{text[:20]}…" is too long a length', 'write it like "800mm"')
    return Inches(round(length, 6)) if unit == _MILLIMETRES["in"] else round(length, 6)


def length_text(millimetres: float) -> str:
    """A length as the map file has it."""
    unit = "in" if isinstance(millimetres, Inches) else "mm"
    return f"{millimetres / _MILLIMETRES[unit]:.6f}".rstrip("0").rstrip(".") + unit
