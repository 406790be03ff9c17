"""The content model that `training/` builds: word weights, and two stages of boosted trees."""

import os
from functools import cache

import msgspec

from quoth.conversion.html.content.context import context_columns
from quoth.conversion.html.content.features import Page, describe
from quoth.conversion.html.content.forest import Forest
from quoth.conversion.html.content.words import Lexicon, Weights
from quoth.conversion.html.layout import Layout
from quoth.conversion.html.metadata import Metadata

PATH = os.path.join(os.path.dirname(__file__), "model.msgpack")


class Parameters(msgspec.Struct, frozen=True):
    weights: Weights
    first: Forest
    second: Forest


class Model:
    def __init__(self, parameters: Parameters) -> None:
        self.parameters = parameters
        self._lexicon = Lexicon(parameters.weights)

    def judge(self, layout: Layout, about: Metadata, url: str | None) -> tuple[Page, list[float]]:
        """The page's features, and each piece's chance of being content."""
        page = describe(layout, about, url, self._lexicon)
        chances = self.parameters.first.predict(page.columns)
        return page, self.parameters.second.predict(page.columns + context_columns(layout.pieces, page, chances))


@cache
def shipped_model() -> Model:
    with open(PATH, "rb") as file:
        return Model(msgspec.msgpack.decode(file.read(), type=Parameters))
