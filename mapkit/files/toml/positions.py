"""Where keys and comments stand in a TOML text. `tomllib` keeps no positions; tree-sitter does."""

import tomllib
from collections.abc import Iterator
from functools import cached_property

import tree_sitter_toml
from tree_sitter import Language, Node, Parser

Key = tuple[str | int, ...]
"""The way to a value, such as `("borders", 2, "crossing")`."""


class Positions:
    """The lines of a valid TOML text, counted from 1. It is parsed only when first asked."""

    def __init__(self, text: str) -> None:
        self._text = text

    def line(self, *key: str | int) -> int:
        """The line of a key, or of the nearest table round it if it is not written."""
        written: Key = ()
        for part in key:
            if (*written, part) in self._lines:
                written += (part,)
            elif part != 0:  # A list of one may be written without its brackets.
                break
        return self._lines.get(written, 1)

    def has(self, *key: str | int) -> bool:
        return key in self._lines

    def comments(self) -> dict[int, str]:
        """Each comment, by its line."""
        found, nodes = {}, [self._root]
        for node in nodes:
            nodes.extend(node.named_children)
            if node.type == "comment":
                found[node.start_point[0] + 1] = _text(node).rstrip("\r")
        return dict(sorted(found.items()))

    @cached_property
    def _root(self) -> Node:
        return Parser(Language(tree_sitter_toml.language())).parse(self._text.encode()).root_node

    @cached_property
    def _lines(self) -> dict[Key, int]:
        lines: dict[Key, int] = {}
        for key, node in self._keys():
            for depth in range(1, len(key) + 1):
                lines.setdefault(key[:depth], node.start_point[0] + 1)
        return lines

    def _keys(self) -> Iterator[tuple[Key, Node]]:
        latest: dict[Key, int] = {}  # The last index of each array of tables so far.
        for node in self._root.named_children:
            if node.type == "pair":
                yield from _inside((), node)
            elif node.type in ("table", "table_array_element"):
                key: Key = ()
                *parents, last = _parts(node.named_children[0])
                for part in parents:
                    key += (part,)
                    key += (latest[key],) if key in latest else ()
                key += (last,)
                if node.type == "table_array_element":
                    latest[key] = latest.get(key, -1) + 1
                    key += (latest[key],)
                yield key, node
                for child in node.named_children[1:]:
                    yield from _inside(key, child)


def _inside(key: Key, node: Node) -> Iterator[tuple[Key, Node]]:
    children = [child for child in node.named_children if child.type != "comment"]
    if node.type == "pair":
        key += _parts(children[0])
        yield key, node
        yield from _inside(key, children[-1])
    elif node.type == "inline_table":
        for child in children:
            yield from _inside(key, child)
    elif node.type == "array":
        for index, child in enumerate(children):
            yield (*key, index), child
            yield from _inside((*key, index), child)


def _parts(node: Node) -> tuple[str, ...]:
    if node.type == "dotted_key":
        return tuple(part for child in node.named_children for part in _parts(child))
    if node.type == "quoted_key":
        return tuple(tomllib.loads(f"{_text(node)} = 0"))
    return (_text(node),)


def _text(node: Node) -> str:
    return (node.text or b"").decode()
