"""Checking a TIFF's LZW data. imagecodecs trusts the first code after each clear code: given a bad
one it reads stray memory, and either crashes or makes up heights.
"""

import numpy as np

_CLEAR, _END = 256, 257
_PLACES = np.arange(5120)
"""Of the codes since the last clear code. A code's width follows from its place alone."""
_WIDTHS = 9 + np.searchsorted([254, 766, 1790], _PLACES, side="right")
_ENDS = np.cumsum(_WIDTHS)


def is_sound_lzw(data: bytes) -> bool:
    """Whether no code names an entry that the table cannot have yet."""
    if data[:1] != b"\x80":  # The decoder refuses it, unless it is the kind from before 1992.
        return True
    padded, start = np.frombuffer(data + bytes(3), np.uint8), 9
    while count := int(np.searchsorted(_ENDS, 8 * len(data) - start, side="right")):
        widths = _WIDTHS[:count]
        byte, bit = np.divmod(start + _ENDS[:count] - widths, 8)
        high, middle, low = (padded[byte + n].astype(np.intp) for n in range(3))
        codes = (high << 16 | middle << 8 | low) >> (24 - bit - widths) & ((1 << widths) - 1)
        stops = np.flatnonzero((codes == _CLEAR) | (codes == _END))
        last = int(stops[0]) if len(stops) else count
        if (codes[:last] > _END + _PLACES[:last]).any():
            return False
        if last == count or codes[last] == _END:
            break
        start += int(_ENDS[last])
    return True
