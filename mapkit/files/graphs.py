"""The data of `mapkit graph` in the formats of graph tools."""

import re
from typing import Any

from mapkit.model import Crossing

_FILLS = ("white", "palegreen", "khaki1")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def graphml(data: dict[str, Any]) -> str:
    """GraphML has no lists, so those are words with spaces between."""
    import networkx

    graph: networkx.MultiGraph[str] = networkx.MultiGraph()
    graph.graph["title"] = _xml(data["name"])
    for id_, region in data["regions"].items():
        keys = {key: _xml(value) for key, value in region.items() if value is not None}
        graph.add_node(_xml(id_), **keys, **dict(zip("xy", _middle(region), strict=True)))
    for number, border in enumerate(data["borders"]):
        a, b = (_xml(id_) for id_ in border["between"])
        graph.add_edge(a, b, f"e{number}", **{k: v for k, v in border.items() if k != "between"})
    return "\n".join(networkx.generate_graphml(graph, named_key_ids=True))


def dot(data: dict[str, Any]) -> str:
    """Graphviz, with each region placed where it lies for `neato -n`. Links are dashed."""
    lines = [f"graph {_quote_for_dot(data['name'])} {{", "  node [style=filled];"]
    for id_, region in data["regions"].items():
        x, y = _middle(region)
        look = f'fillcolor={_FILLS[region["elevation"]]}, pos="{x:g},{-y:g}"'
        lines.append(f"  {_quote_for_dot(id_)} [label={_quote_for_dot(region['name'])}, {look}];")
    for border in data["borders"]:
        a, b = (_quote_for_dot(id_) for id_ in border["between"])
        style = "dashed" if border["link"] else "solid"
        lines.append(f"  {a} -- {b} [color={Crossing(border['crossing']).colour}, style={style}];")
    return "\n".join([*lines, "}"])


def _middle(region: dict[str, Any]) -> tuple[float, float]:
    left, top, right, bottom = region["bounds"]
    return (left + right) / 2, (top + bottom) / 2


def _xml(value: Any) -> Any:
    value = " ".join(map(str, value)) if isinstance(value, list) else value
    return _NOT_XML.sub("\ufffd", value) if isinstance(value, str) else value


def _quote_for_dot(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
