"""The few style properties that say where an element is, and whether it is shown and filled."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2

from mapkit.errors import listed
from mapkit.files.drawings.drawing import Skipped

INHERITED = ("fill", "fill-rule", "clip-rule", "visibility", "font-size", "text-anchor", "stroke")
_PLACING = {"display", "visibility", "clip-path", "mask", "overflow", "fill-rule"}
_PLACING |= {"transform", "transform-origin", "transform-box"}
_KEYS = {*INHERITED, *_PLACING}
_GEOMETRY = {"d", "x", "y", "cx", "cy", "r", "rx", "ry", "translate", "rotate", "scale"}
_SCREENS = {"", "all", "screen", "only screen", "not print"}
_MOST_STEPS = 4
"""In one selector. Matching takes time as the depth of the groups to this power."""
_DEEPEST = 8

Declared = list[tuple[str, str, bool]]
"""Each property, its value, and whether it is `!important`."""


class Styles:
    """A file's style sheets, as a browser applies them on a screen."""

    def __init__(self, root: Element, notes: list[str]) -> None:
        self._matcher, self._has_rules = cssselect2.Matcher(), False
        self._unread: dict[str, None] = {}
        self._parsed: dict[str, Declared] = {}
        for sheet in root.iter("style"):
            self._add_for_media(sheet.get("media", ""), "".join(sheet.itertext()), 0)
        wrapped = cssselect2.ElementWrapper.from_xml_root(root)
        self._matched: dict[Element, Declared] = {
            element.etree_element: [d for match in self._matcher.match(element) for d in match[-1]]
            for element in (wrapped.iter_subtree() if self._has_rules else ())
        }
        for text in dict.fromkeys(element.get("style", "") for element in root.iter()):
            self._parsed[text] = self._declarations(text)
        if self._unread:
            notes.append(
                Skipped(f"skipped styles that may move or hide shapes: {listed(self._unread)}")
            )

    def of(self, element: Element) -> dict[str, str]:
        """What is said of this element itself, with the strongest source winning."""
        style = {key: value.strip() for key, value in element.items() if key in _KEYS}
        said = self._matched.get(element, []) + self._parsed[element.get("style", "")]
        style |= {key: value for key, value, _ in sorted(said, key=lambda d: d[2])}
        return {key: value for key, value in style.items() if value != "inherit"}

    def _add_for_media(self, media: str, content: Any, depth: int) -> None:
        queries = [" ".join(query.lower().split()) for query in media.split(",")]
        rules = tinycss2.parse_stylesheet(content, skip_comments=True, skip_whitespace=True)
        if _SCREENS.intersection(queries) and depth < _DEEPEST:
            self._add_rules(rules, depth)
        elif queries != ["print"] and any(map(self._moves_or_hides, rules)):
            self._unread[f"@media {media.strip()[:60]}"] = None

    def _moves_or_hides(self, rule: Any) -> bool:
        if rule.type != "qualified-rule":
            return bool(rule.type == "at-rule")
        return any(key in _PLACING for key, _, _ in self._declarations(rule.content))

    def _add_rules(self, rules: Iterable[Any], depth: int) -> None:
        for rule in rules:
            if rule.type == "qualified-rule":
                self._add_rule(rule)
            elif rule.type == "at-rule":
                word, said = rule.lower_at_keyword, _text_of(rule.prelude)
                if word in ("media", "layer", "supports") and rule.content:
                    self._add_for_media(said if word == "media" else "", rule.content, depth + 1)
                elif word == "import":
                    self._unread[f"@import {said[:60]}"] = None

    def _add_rule(self, rule: Any) -> None:
        if not (said := self._declarations(rule.content)):
            return
        text = _text_of(rule.prelude)
        try:
            steps = (part.translate(str.maketrans("(>+~", "    ")) for part in text.split(","))
            if max(len(part.split()) for part in steps) > _MOST_STEPS:
                raise cssselect2.SelectorError
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if not selector.pseudo_element:
                    self._matcher.add_selector(selector, said)
                    self._has_rules = True
        except (cssselect2.SelectorError, SyntaxError):
            if self._moves_or_hides(rule):
                self._unread[text[:60]] = None

    def _declarations(self, content: Any) -> Declared:
        found = tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True)
        found = [part for part in found if part.type == "declaration"]
        self._unread |= {d.lower_name: None for d in found if d.lower_name in _GEOMETRY}
        return [
            (d.lower_name, _text_of(d.value), d.important) for d in found if d.lower_name in _KEYS
        ]


def _text_of(tokens: Any) -> str:
    return str(tinycss2.serialize(tokens)).strip()
