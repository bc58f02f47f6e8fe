"""The styles of play, by the names that reports give them."""

from mapkit.balance.bots.bot import Bot
from mapkit.balance.bots.careful import CarefulBot
from mapkit.balance.bots.direct import DirectBot

DIRECT = "direct"
"""The style whose results are a playtest's own."""

STYLES: dict[str, type[Bot]] = {DIRECT: DirectBot, "careful": CarefulBot}
