"""In a discussion every post is content, the question and the shortest reply too."""

import re
from collections import defaultdict
from itertools import accumulate, compress

from quoth.conversion.html.content.features import PROSE, SHARES, Page
from quoth.conversion.html.layout import Layout, classes_of

# Code hosts and question sites wrap what their users write in these.
_POSTS = ("markdown-body", "js-post-body", "s-prose")
# The page's score as a forum that is enough alone, and that is enough if the page says that it is one.
MIN_FORUM_SCORE = -16
MIN_DECLARED_SCORE = -60
# Posts are the elements of one class that hold this much of the content, and are this pure.
MIN_COVERAGE = 0.5
MIN_PURITY = 0.6
# With less text above them, comments may be the article under a misleading name.
MIN_ARTICLE = 300
# The last post's author is named within so many blocks of its end.
BYLINE_REACH = 12

# The whole class, or its last word: `author-signature` and `user-stats` are no names.
_BYLINE = re.compile(r"(?:author|user-?name|user-details|creator|hnuser|message-name|vote-count)(?: |$)", re.IGNORECASE)


def is_thread(page: Page) -> bool:
    """Whether comments are replies to a post like themselves, rather than remarks under an article."""
    is_declared = not page.words.isdisjoint(("is:qapage", "is:discussionforumposting", "is:forum"))
    if page.kinds["forum"] > (MIN_DECLARED_SCORE if is_declared else MIN_FORUM_SCORE):
        return True
    if (
        "is:og:article" in page.words
        or "<article>" in page.words
        or page.words.isdisjoint(("thread", "topic", "forum"))
    ):
        return False
    comments, posts, bodies = (page.families[name] for name in ("comment", "post", "body"))
    opening = max(range(len(posts)), key=lambda index: (not comments[index]) * page.sizes[index])
    return bool(posts[opening] and not bodies[opening])


def keep_posts(layout: Layout, page: Page, kept: list[bool]) -> None:
    is_hosted = "markdown" in page.words and ("at:github" in page.words or "gfm" in page.words)
    is_discussion = is_hosted or is_thread(page)
    if not is_discussion and "markdown" not in page.words:
        return
    posts = [range(start, end) for _, names, start, end in layout.regions if any(map(names.__contains__, _POSTS))]
    if not posts and not is_discussion:
        return
    for post in posts or _likely_posts(layout, page, kept):
        for index in post:
            tally = layout.pieces[index].tally
            # A reply's quotation repeats an earlier post, and its pictures are smileys and badges.
            is_extra = page.families["quote"][index] or tally.alt or tally.control
            kept[index] = kept[index] or not is_extra or (bool(posts) and not tally.alt)
    if is_discussion:
        _keep_replies(page, kept)
    if page.top is not None:
        kept[page.top] = True


def keep_bylines(layout: Layout, page: Page, kept: list[bool]) -> None:
    """Who wrote each post, and the votes for it."""
    pieces = layout.pieces
    posts = list(compress(range(len(kept)), kept)) or [0]
    thread = range(posts[0] if page.top is None else page.top, posts[-1] + BYLINE_REACH)
    named = [range(start, end) for _, names, start, end in layout.regions if _BYLINE.search(classes_of(names))]
    named += [range(i, i + 1) for i, piece in enumerate(pieces) if _BYLINE.search(piece.tally.names or "")]
    for byline in named:
        index = next((index for index in byline[:3] if pieces[index].tally.alt < len(pieces[index].plain)), -1)
        if index in thread and page.sizes[index] < PROSE:
            # In a list of short remarks, the name goes where its remark goes.
            is_signature = pieces[index].needs >= 0 and page.families["comment"][index]
            kept[index] = kept[index] or not is_signature or any(kept[index - 1 : index + 3])


def drop_comments(page: Page, kept: list[bool]) -> None:
    """Under an article, however short, readers' remarks are not the content."""
    comments = page.families["comment"]
    if not any(comments) or (page.top is not None and comments[page.top]):
        return
    article = 0
    for index in compress(range(len(kept)), kept):
        if not comments[index]:
            article += page.sizes[index]
        elif article >= MIN_ARTICLE:
            kept[index] = False


def _keep_replies(page: Page, kept: list[bool]) -> None:
    """Some forums mark replies up as comments, which the model may take for remarks under an article."""
    replies = [
        index
        for index in compress(range(len(kept)), page.families["comment"])
        if page.sizes[index] >= PROSE and page.link_shares[index] < SHARES // 2 and not page.families["quote"][index]
    ]
    if sum(page.sizes[index] * (1 if kept[index] else -1) for index in replies) < 0:
        for index in replies:
            kept[index] = True


def _likely_posts(layout: Layout, page: Page, kept: list[bool]) -> list[range]:
    text = [0, *accumulate(page.sizes)]
    content = [0, *accumulate(map(int.__mul__, page.sizes, kept))]
    by_class = defaultdict(list)
    for _, names, start, end in layout.regions:
        if classes := classes_of(names):
            by_class[classes].append(range(start, end))
    best: list[range] = []
    purest = MIN_PURITY
    for posts in by_class.values():
        found = sum(content[post.stop] - content[post.start] for post in posts)
        purity = found / sum(text[post.stop] - text[post.start] for post in posts)
        if len(posts) > 1 and MIN_COVERAGE * content[-1] <= found <= content[-1] and purity > purest:
            best, purest = posts, purity
    return best
