"""The content model that `training/` builds: word weights, two stages of boosted trees, and their thresholds."""

import os
from functools import cache

import msgspec

from quoth.conversion.html.content.bars import Thresholds
from quoth.conversion.html.content.context import context_columns
from quoth.conversion.html.content.features import PageFeatures, describe
from quoth.conversion.html.content.forest import Forest
from quoth.conversion.html.content.words import Lexicon, Weights
from quoth.conversion.html.inline import Tally
from quoth.conversion.html.layout import Layout, Piece
from quoth.conversion.html.metadata import Metadata

PATH = os.path.join(os.path.dirname(__file__), "model.msgpack")


class Parameters(msgspec.Struct, frozen=True):
    weights: Weights
    first: Forest
    second: Forest
    second_for_manuals: Forest
    """In a manual, short lines and lists of links are content. One forest for all pages serves both kinds worse."""
    thresholds: Thresholds


class Model:
    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self._lexicon = Lexicon(parameters.weights)
        self._check_features()

    def judge(self, layout: Layout, about: Metadata, url: str | None) -> tuple[PageFeatures, list[float]]:
        """The page's features, and each piece's chance of being content."""
        page = describe(layout, about, url, self._lexicon)
        chances = self.parameters.first.predict(page.columns)
        context = context_columns(layout.pieces, page.structure, chances)
        is_manual = self.parameters.thresholds.is_manual(page.kinds)
        second = self.parameters.second_for_manuals if is_manual else self.parameters.second
        return page, second.predict(page.columns | context)

    def _check_features(self) -> None:
        layout = Layout([Piece("text", "", "", Tally())], [], set())
        page = describe(layout, Metadata(), None, self._lexicon)
        computed = {*page.columns, *context_columns(layout.pieces, page.structure, [0.0])}
        if differing := computed.symmetric_difference(self.parameters.second.features):
            names = ", ".join(sorted(differing))
            raise ValueError(
                f"The content model was fitted with other features ({names}). Run `python -m training build`."
            )


@cache
def shipped_model() -> Model:
    with open(PATH, "rb") as file:
        return Model(msgspec.msgpack.decode(file.read(), type=Parameters))
