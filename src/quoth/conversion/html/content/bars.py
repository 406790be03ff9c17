"""The thresholds on the model's scores. They are fitted with it, and stored in its file."""

from typing import Literal

import msgspec


class Bars(msgspec.Struct, frozen=True):
    """For one kind of page. All but the two shares are chances of being content."""

    block: float
    caution: float
    """A block is kept above `block * expected F1 ** caution`: the less sure the model is of a page, the more stays."""
    extra: float
    """Pictures' descriptions and controls tell a reader little, and need this much."""
    named: float
    """What the page calls a menu or a dialog needs this much."""
    region: float
    """A container is a region if this share is kept, from its first kept block to its last."""
    between: float
    """A unit between kept ones is furniture below this."""
    like_kept: float
    """The same, for one that has the markup of a kept one."""
    whole_region: float
    """If this share of all the container is kept, the region reaches its edges."""
    at_edge: float
    """A unit there is furniture below this."""
    like_kept_at_edge: float


class Thresholds(msgspec.Struct, frozen=True):
    manual_from: float
    """The score as documentation from which a page has the bars of a manual."""
    article_from: float
    forum_from: float
    manual: Bars
    article: Bars
    other: Bars

    def kind_of(self, kinds: dict[str, int]) -> Literal["manual", "article", "other"]:
        if self.is_manual(kinds):
            return "manual"
        return "article" if kinds["article"] >= self.article_from and not self.is_forum(kinds) else "other"

    def bars_for(self, kinds: dict[str, int]) -> Bars:
        return {"manual": self.manual, "article": self.article, "other": self.other}[self.kind_of(kinds)]

    def is_manual(self, kinds: dict[str, int]) -> bool:
        return kinds["documentation"] >= self.manual_from

    def is_forum(self, kinds: dict[str, int]) -> bool:
        return kinds["forum"] >= self.forum_from
