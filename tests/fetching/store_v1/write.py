"""Wrote `store.sqlite3`. Run it with the source of release 0.1.0 (commit 6d08cde) and `tests` on PYTHONPATH."""

import asyncio
import os
import tempfile
from contextlib import closing
from pathlib import Path

from rig.internet import Internet
from rig.pdf import Pdf
from rig.site import PROSE, page

import quoth

APP = f"<title>Hives</title><div id=app></div><script>document.getElementById('app').textContent = '{PROSE}'</script>"


async def main(folder):
    assert quoth.__version__ == "0.1.0"
    with closing(Internet(Path(folder))) as internet:
        os.environ.update(internet.environment)
        site, headers = internet.site("a.example"), {"ETag": '"1"', "Cache-Control": "max-age=3600"}
        book = Pdf.build(*(Pdf.text(f"Chapter {number} is about bees.") for number in (1, 2, 3)))
        async with quoth.Web(quoth.Settings(cache_dir=Path(__file__).parent)) as web:
            await web.fetch(site.serve("/page", page(), headers=headers))
            await web.fetch(site.serve("/book.pdf", book, content_type="application/pdf") + "#page=1")
            await web.fetch(site.serve("/private", page(), headers={"Cache-Control": "private"}))
            await web.fetch(site.serve("/app", APP))


with tempfile.TemporaryDirectory() as temporary:
    asyncio.run(main(temporary))
