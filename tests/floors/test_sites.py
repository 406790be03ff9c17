"""How often a question to a whole site finds its page may rise, but not fall."""

import pytest

from benchmarks import score, sites
from benchmarks.server import serving

pytestmark = pytest.mark.skipif(not (score.DATA / "sites").exists(), reason="needs the data sets")

FLOOR = 34 / 47


async def test_the_right_page_is_among_the_sources():
    files, questions = sites.labelled()
    with serving(files) as url:
        assert sites.share_answered(await sites.ask(url, questions)) >= FLOOR
