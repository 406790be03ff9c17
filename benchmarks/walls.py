"""How many real pages are refused as walls or sent to a browser, and how long a small render takes."""

import os
import shutil
import sysconfig
from collections import Counter

import quoth
from benchmarks import score
from benchmarks.harness import median_ms, table
from benchmarks.server import own_settings, serving
from quoth.fetching import walls
from quoth.net.messages import Response
from quoth.net.url import parse

SHELL = b"""<!doctype html><title>Hives</title><div id="app"></div><script>
fetch('/data').then(reply => reply.text()).then(text => document.getElementById('app').textContent = text)</script>"""


def count_verdicts(stride: int = 1) -> Counter[str]:
    counts: Counter[str] = Counter()
    for name in ("mixed", "articles", "multilingual", "natural-questions", "squad", "covid-qa", "drcd"):
        for page in score.load(name)[::stride]:
            document = quoth.convert(page["body"], page["content_type"])
            verdict = walls.judge(Response(parse("https://a.example/"), 200, {}, page["body"], "browser"), document)
            labelled = bool(page.get("text", "labelled otherwise").strip())
            counts.update(
                pages=1, labelled=labelled, refused=labelled and bool(verdict.wall), render=verdict.wants_browser
            )
            counts["frames"] += bool(verdict.frames)
    return counts


def judged() -> None:
    counts = count_verdicts()
    rows = [
        (what, f"{counts[part]} of {counts[whole]:,}", f"{counts[part] / counts[whole]:.2%}")
        for what, part, whole in (
            ("Refused, with labelled content", "refused", "labelled"),
            ("Sent to a browser", "render", "pages"),
            ("Read through their frames", "frames", "pages"),
        )
    ]
    table("Real pages", ("Pages", "Count", "Share"), rows)


def rendering() -> None:
    programs = {"Lightpanda": os.path.join(sysconfig.get_path("scripts"), "lightpanda"), "Chromium": "chromium"}
    files = {"/": ("text/html", SHELL), "/data": ("text/plain", b"Bees gather nectar until dusk. " * 20)}
    rows = []
    with own_settings(), serving(files) as url:
        for name, program in programs.items():
            if shutil.which(program):
                settings = quoth.Settings(allow_private=True, renderer=[program])
                assert "nectar" in quoth.fetch(url, settings=settings).text
                rows.append((name, f"{median_ms(lambda s=settings: quoth.fetch(url, settings=s)):.0f}"))
    table("A small client-rendered page", ("Browser", "ms"), rows)


def main() -> None:
    judged()
    rendering()


if __name__ == "__main__":
    main()
