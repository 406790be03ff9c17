"""What a crawl left unread, and why, for a notice."""

from quoth.crawling.crawl import Crawl
from quoth.crawling.frontier import Frontier
from quoth.document import one_line
from quoth.reading.own_lines import inside_brackets


def shortfalls(crawl: Crawl, frontier: Frontier) -> list[str]:
    said = [crawl.ending]
    if frontier.forbidden:
        said.append(f"robots.txt forbids {pages(len(frontier.forbidden))} more.")
    if crawl.failures:
        cause = one_line(next(iter(crawl.failures.values())), 100)
        said.append(f"{pages(len(crawl.failures))} could not be read ({cause}).")
    if frontier.is_cut:
        said.append("The site's index is too large to be read whole.")
    if frontier.folder != frontier.first_folder:
        said.append(f"There is no other page under {one_line(frontier.first_folder, 80)}, so the search went up.")
    return [inside_brackets(sentence) for sentence in said if sentence]


def pages(count: int) -> str:
    return "1 page" if count == 1 else f"{count:,} pages"
