"""A page's elements by their classes. One pass answers what would take a pass over the tree for each class."""

from collections import defaultdict
from collections.abc import Iterable

from turbohtml import Document, Element


class Classes:
    """Elements stay here after they have left the tree, and come in no particular order."""

    def __init__(self, tree: Document) -> None:
        self._by_value: dict[str, list[Element]] = defaultdict(list)
        for element in tree.select("[class]"):
            self._by_value[element.attr("class") or ""].append(element)
        self._all = " ".join(self._by_value)
        self.names = set(self._all.split())

    def named(self, names: Iterable[str]) -> list[Element]:
        """Those that have one of these classes."""
        wanted = self.names.intersection(names)
        if len(wanted) == 1:  # The usual case, in which a search for the text rules most values out.
            (name,) = wanted
            values = [value for value in self._by_value if name in value and name in value.split()]
        else:
            values = [value for value in self._by_value if not wanted.isdisjoint(value.split())] if wanted else []
        return [element for value in values for element in self._by_value[value]]

    def containing(self, *parts: str) -> list[Element]:
        """Those whose `class` has one of these texts in it."""
        values = {value: None for part in parts if part in self._all for value in self._by_value if part in value}
        return [element for value in values for element in self._by_value[value]]
