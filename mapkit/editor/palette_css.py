"""The printed board's colours, as the variables that the page's styles use."""

from starlette.requests import Request
from starlette.responses import Response

from mapkit.render import palette


def palette_css(_: Request) -> Response:
    colours = {f"level-{elevation}": colour for elevation, colour in palette.ELEVATIONS.items()}
    colours |= {crossing.value: colour for crossing, colour in palette.CROSSINGS.items()}
    colours["spire"] = palette.SPIRE
    lines = "".join(f"  --{name}: {colour};\n" for name, colour in colours.items())
    return Response(f":root {{\n{lines}}}\n", media_type="text/css")
