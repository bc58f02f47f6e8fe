"""The advice that an exception gives a script: functions and arguments in place of flags."""

from mapkit.hints.terminal import TERMINAL_WORDS

PYTHON_WORDS = TERMINAL_WORDS | {
    "add-file": "add one with `import_{what}`",
    "check-nodata": "check `nodata`",
    "check-option": "check `{option}`",
    "derive": "call `derive_map`",
    "derive-without-sight": 'call `derive_map` with only=["elevation", "borders"]',
    "derive-zones-too": 'add "zones" to `only`, or leave those arguments out',
    "describe-raw": "give its `size`, and its `sample_type` if you know it",
    "dpi-for-png": "give a `dpi` of 1 or more, with an `output` that ends in .png",
    "give-width": 'give a `width` such as "800mm", and check the map\'s `size`',
    "import": "use `import_{what}`",
    "import-in-place": "pass replace=True, or give another map",
    "import-level": "call `import_level`",
    "leave-out": "leave out `{option}`",
    "leave-out-raw-options": "leave out `size`, `sample_type` and `byte_order`",
    "lower-dpi": "lower `dpi`",
    "make-example": "name a map, or start with `init_workspace(example=True)`",
    "make-hex-board": "make one with `new_hex_map`",
    "make-map": "make one with `import_picture`",
    "print-narrower": "give a smaller `width`, or print on sheets",
    "print-smaller": 'give a smaller `width`, larger `paper`, or paper="poster"',
    "renew-anchors": "give new `anchors`, or take them out of the map",
    "say-unit": 'pass unit="cm" for Unreal, 0.03125 for Quake, or 1 if that is right',
    "say-up": 'pass up="{likely}", or up="{assumed}" if that is right',
    "trace-from": 'use source="{source}"',
    "trace-in-place": "pass replace=True to trace new ones in their place",
    "use-pins": "for players' pins, pass pins=True",
    "use-poster": 'pass paper="poster"',
    "use-sheets": 'print to a PDF, with a `paper` such as "A4"',
}
