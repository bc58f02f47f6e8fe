"""The components as pages: which there are, and in what order."""

from collections.abc import Container
from dataclasses import dataclass

from mapkit.model.papers import POSTER, paper_size
from mapkit.render.components import Components
from mapkit.render.kit.card_sheets import card_sheets, single_card_pages
from mapkit.render.kit.pieces import piece_pages
from mapkit.render.kit.rules_pages import rules_pages, setup_pages
from mapkit.render.kit.score_sheet import score_pages
from mapkit.render.pages import aid, cutouts, reference
from mapkit.render.pages.binding import Leaf
from mapkit.render.pages.booklet import Booklet
from mapkit.render.pages.cover import cover
from mapkit.render.pages.tiling import SheetedPlate
from mapkit.render.scene import Page

HOW_A_TURN_GOES = "How a turn goes. Moving, sight, range and elevation are on the player aid."


@dataclass(frozen=True)
class Pages:
    """One map's pages on one paper. Those that go with a poster are A4."""

    components: Components
    paper: str

    @property
    def booklet(self) -> Booklet:
        paper = "A4" if self.paper == POSTER else self.paper
        return Booklet(self.components.title, paper_size(paper))

    def board(
        self, tiling: SheetedPlate, *, with_cover: bool, only: Container[str] | None = None
    ) -> list[Leaf]:
        sheets = [tiling.page(s) for s in tiling.layout.pages if only is None or s.name in only]
        return [*([cover(self.booklet, tiling)] if with_cover else []), *sheets]

    def setup(self) -> list[Page]:
        game = self.components.game
        return setup_pages(self.booklet, self.components.plan, game) if game else []

    def rules(self) -> list[Page]:
        """The set-up, the rules and the aid."""
        parts = self.components
        lead = HOW_A_TURN_GOES if parts.game else "What is special about this board."
        rules = rules_pages(self.booklet, [*parts.roster_rules, *parts.own_rules], lead)
        return [*self.setup(), *rules, *self.aid()]

    def aid(self) -> list[Page]:
        """Without a game, it has the little of a turn that holds for any roster."""
        parts = self.components
        return aid.aid_page(self.booklet, parts.plate, with_turn=parts.game is None)

    def tables(self, tiling: SheetedPlate | None) -> list[Page]:
        """The sightlines and, for a board on sheets, the index."""
        plan = self.components.plan
        index = (
            reference.index_pages(self.booklet, tiling)
            if tiling and plan.board.kind.has_own_ids
            else []
        )
        return reference.sightline_pages(self.booklet, plan) + index

    def score_sheet(self) -> list[Page]:
        game = self.components.game
        return score_pages(self.booklet, game) if game else []

    def cards(self, *, backs: bool = False, bleed: float = 0.0) -> list[Page]:
        """A poster with a bleed goes to a print shop, and so do its cards."""
        if bleed and self.paper == POSTER:
            return single_card_pages(self.components.cards, backs=backs, bleed=bleed)
        return card_sheets(self.components.cards, self.booklet.paper, backs=backs, bleed=bleed)

    def pieces(self) -> list[Page]:
        return piece_pages(self.booklet, self.components.pieces)

    def spires(self) -> list[Page]:
        """For a hex board that is printed bare."""
        plate, plan = self.components.plate, self.components.plan
        pages = cutouts.spire_setup_pages(self.booklet, plan, plate.spires) if plate.spires else []
        return pages + (
            cutouts.counter_pages(self.booklet, plan, plate.counters) if plate.counters else []
        )

    def pins(self) -> list[Page]:
        return cutouts.pin_pages(self.booklet, self.components.plan)
