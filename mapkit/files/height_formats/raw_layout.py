"""How a RAW file's bytes are laid out, as far as the user, its ending or a `.hdr` file says."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from mapkit.errors import MapkitError
from mapkit.files.disk import locate, read_bytes
from mapkit.files.height_formats.bands import EXPORT

SampleType = Literal["uint8", "int8", "uint16", "int16", "uint32", "int32", "float32", "float64"]
ByteOrder = Literal["little", "big"]

_ENDINGS = (".raw", ".r8", ".r16", ".r32", ".hgt", ".bil", ".flt")
_WITH_HEADER = (".bin", ".dat", ".img", ".bsq", "")
_ENVI_TYPES = {"1": "uint8", "2": "int16", "3": "int32", "4": "float32", "5": "float64"}
_ENVI_TYPES |= {"12": "uint16", "13": "uint32"}
_ESRI_KINDS = {"signedint": "int", "float": "float", "unsignedint": "uint"}


@dataclass(frozen=True)
class RawLayout:
    """What is known of a file with no header. The rest, None here, is worked out from its bytes."""

    size: tuple[int, int] | None = None
    sample_type: str | None = None
    byte_order: str | None = None
    nodata: float | None = None
    north_first: bool = False


def is_raw(path: Path) -> bool:
    ending = path.suffix.lower()
    return ending in _ENDINGS or (ending in _WITH_HEADER and _find_header(path).is_file())


def _find_header(path: Path) -> Path:
    header = locate(path.parent, f"{path.stem}.hdr")
    return header if header.is_file() else locate(path.parent, f"{path.name}.hdr")


def complete_layout(path: Path, given: RawLayout) -> RawLayout:
    """Add what the file's ending or its header file says to what the user said, which wins."""
    ending, header = path.suffix.lower(), _find_header(path)
    if header.is_file():
        known = _read_header(header, ending)
    elif ending == ".hgt":  # NASA's SRTM tiles.
        known = RawLayout(None, "int16", "big", -32768, north_first=True)
    else:
        known = RawLayout(sample_type={".r32": "float32", ".flt": "float32"}.get(ending))
    return replace(known, **{key: value for key, value in vars(given).items() if value})


def _read_header(header: Path, ending: str) -> RawLayout:
    """ENVI writes `samples = 16`, and Esri `NCOLS 16`."""
    text = read_bytes(header, 1_000_000).decode("latin-1").lower()
    envi = text.lstrip().startswith("envi")
    keys = dict(re.findall(r"(?m)^([a-z ]+?) *= *(\S+)" if envi else r"(\w+)[ \t]+(\S+)", text))
    try:
        if keys.get("bands", keys.get("nbands", "1")) != "1":
            raise MapkitError("the file has several bands", EXPORT, file=header)
        if envi:
            size, kind = (int(keys["samples"]), int(keys["lines"])), _ENVI_TYPES[keys["data type"]]
        else:
            size, kind = (int(keys["ncols"]), int(keys["nrows"])), "float32"
            if ending != ".flt":
                kind = _ESRI_KINDS[keys.get("pixeltype", "unsignedint")] + keys.get("nbits", "8")
        said = keys.get("data ignore value") or keys.get("nodata") or keys.get("nodata_value")
        big = keys.get("byte order") == "1" or keys.get("byteorder", "").startswith("m")
        nodata = float(said) if said else None
    except (KeyError, ValueError):
        cause = "this header does not give the heightmap's size and sample type"
        raise MapkitError(cause, EXPORT, file=header) from None
    return RawLayout(size, kind, "big" if big else "little", nodata, north_first=True)
