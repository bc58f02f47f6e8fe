"""Rules about the names of zones."""

from collections.abc import Iterator
from functools import partial

from mapkit.edits.zone_names import name_zone
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import rule


@rule("unused-zone-name", Severity.WARNING)
def unused_zone_name(seen: Context) -> Iterator[Finding]:
    """A zone has a name, but no region is in it.

    The name prints nowhere, and would land on the next zone that is given its number. If you
    renumbered the zone yourself, change the number in `[zones.N]` too.

    **Fix:** removes the name.
    """
    zones = seen.board.zones
    for zone, name in seen.board.zone_names.items():
        if zone not in zones:
            yield Finding(
                f'zone {zone} is called "{name}", but no region is in it',
                "give the name to another zone, or remove it",
                ("zones", str(zone)),
                fix=Fix("remove the name", partial(name_zone, zone=zone, name=None), safe=False),
            )
