"""An engine that answers with a web page."""

from typing import ClassVar

from quoth.net.messages import Response
from quoth.searching.engine import Engine
from quoth.searching.outcome import Outcome
from quoth.searching.pages.selectors import Selectors
from quoth.searching.query import Query


class PageEngine(Engine):
    selectors: ClassVar[Selectors]

    def read(self, response: Response, query: Query) -> Outcome:
        from quoth.searching.pages.reader import read_page  # loads the HTML parser

        return read_page(self.selectors, response, query)
