"""From the `[mode]` table to a `Mode`."""

from mapkit.files.mapfile.schema import MapFile
from mapkit.files.toml.tables import as_seen
from mapkit.model import Mode, Stage, pair


def read_mode(file: MapFile) -> Mode | None:
    """A team is spelt as it first was, and a hex in capitals."""
    if file.mode is None:
        return None
    teams: dict[str, str] = {}

    def team(name: str) -> str:
        return teams.setdefault(as_seen(name).casefold(), as_seen(name))

    def region(id_: str) -> str:
        return id_.strip().upper() if file.hex else id_

    for table in file.regions.values():
        team(table.spawn or "")
    stages = tuple(
        Stage(
            tuple(map(region, stage.route)),
            stage.name,
            stage.turns,
            {team(name): region(id_) for name, id_ in stage.spawns.items()},
            tuple(pair(region(a), region(b)) for a, b in stage.opens),
        )
        for stage in file.mode.stages
    )
    return Mode(team(file.mode.attacker), stages)
