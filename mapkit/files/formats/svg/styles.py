"""The few style properties that say where an element is, and whether it is shown and filled."""

import re
from xml.etree.ElementTree import Element

_KEYS = {"display", "visibility", "fill", "fill-rule"}
_KEYS |= {"transform", "transform-origin", "transform-box"}


class Styles:
    """A file's style sheets. Only a plain tag, class or id selects: tools write no other."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, list[tuple[int, dict[str, str]]]] = {}
        sheet = "".join(element.text or "" for element in root.iter("style"))
        sheet = re.sub(r"(?s)/\*.*?(\*/|$)", "", sheet)
        for order, rule in enumerate(sheet.split("}")):
            selectors, _, body = rule.partition("{")
            if said := _declared(body):
                for selector in selectors.split(","):
                    self._rules.setdefault(selector.strip(), []).append((order, said))

    def of(self, element: Element) -> dict[str, str]:
        """What is said of this element itself, with the strongest source winning."""
        style = {key: value.strip() for key, value in element.items() if key in _KEYS}
        classes = [f".{name}" for name in element.get("class", "").split()]
        for selectors in ([element.tag], classes, [f"#{element.get('id')}"]):
            rules = (rule for selector in selectors for rule in self._rules.get(selector, ()))
            for _, said in sorted(rules, key=lambda rule: rule[0]):
                style |= said
        style |= _declared(element.get("style", ""))
        return {key: value for key, value in style.items() if value != "inherit"}


def _declared(text: str) -> dict[str, str]:
    twos = (declaration.partition(":") for declaration in text.split(";"))
    return {
        key.strip().lower(): value.replace("!important", "").strip()
        for key, _, value in twos
        if key.strip().lower() in _KEYS
    }
