"""Pages whose text is a picture, or garbled: read by Tesseract where it is installed, and otherwise named."""

import os
import shutil
import subprocess
import time
from functools import cache

from quoth.conversion import syntax
from quoth.conversion.pdf.file import DRAWING, OCR_DPI, File
from quoth.conversion.pdf.furniture import MARGIN
from quoth.conversion.pdf.garbled import is_garbled
from quoth.conversion.pdf.layout import Layout
from quoth.conversion.pdf.line_ends import Vocabulary
from quoth.conversion.pdf.notes import spans
from quoth.document import Block

STAMP_LENGTH = 100  # Characters of real text that a scan may carry: a scanner's name, a case number.
SCAN_COVER = 0.7  # The share of such a page that its images cover.
OUTLINED_TEXT = 50  # Shapes on a page without text, from which they may be letters.
OCR_SECONDS = 12.0  # For one call, so that a long scan returns its first pages within the default deadline.
FIND_WAY_UP = "1"  # Tesseract's mode in which it first finds out which way up the page is.
MOST_LANGUAGES = 3  # Each slows Tesseract down. With more installed, nothing says which the user reads.


class Scans:
    def __init__(self, file: File, *, pages_were_chosen: bool) -> None:
        self._file = file
        self._pages_were_chosen = pages_were_chosen
        self._spent = 0.0
        self._recognised: list[int] = []
        self._postponed: list[int] = []
        self._unread: list[int] = []
        self._garbled: list[int] = []

    def read(self, page: Layout) -> list[Block]:
        """What a page's pictures add to its real text: their words, or a line that says why not."""
        runs = [run for line in page.lines for run in line]
        if sum(len(run.text) for run in runs) > STAMP_LENGTH:
            return self._read_garbled(page.number) if is_garbled(page) else []
        shapes, covered = self._file.artwork(page.number)
        if not (covered > SCAN_COVER or shapes > DRAWING or (not runs and (covered > 0 or shapes > OUTLINED_TEXT))):
            return []
        # A chart, or a slide's title over a photograph, is seldom worth seconds of OCR unless it was asked for.
        is_stamped = covered > SCAN_COVER and not any(MARGIN < run.middle / page.height < 1 - MARGIN for run in runs)
        if runs and not is_stamped and not (self._pages_were_chosen and _tesseract()):
            advice = f" Fetch #page={page.number} to read it by OCR." if _tesseract() else ""
            return [syntax.paragraph(f"[This page is mostly a picture or scanned.{advice}]")]
        return self._recognise(page.number)

    def _read_garbled(self, number: int) -> list[Block]:
        """The page's own text stays, since it may be a list of codes that only looks garbled."""
        self._garbled.append(number)
        if self._pages_were_chosen and _tesseract():
            return [syntax.paragraph("[The text above looks garbled. By OCR, it reads:]"), *self._recognise(number)]
        advice = f"Fetch #page={number} to read it by OCR" if _tesseract() else "Install Tesseract to read it by OCR"
        return [syntax.paragraph(f"[The text of this page looks garbled. {advice}.]")]

    def _recognise(self, number: int) -> list[Block]:
        if self._spent > OCR_SECONDS:
            self._postponed.append(number)
            return [syntax.paragraph(f"[A scanned page. Fetch #page={number} to read it.]")]
        began = time.monotonic()
        text = _text_in(self._file.picture(number)) if _tesseract() else None
        self._spent += time.monotonic() - began
        if text is None:
            self._unread.append(number)
            return [syntax.paragraph("[A scanned page or picture, which was not read.]")]
        if not text.strip():
            return [syntax.paragraph("[A scanned page or picture, in which OCR found no text.]")]
        self._recognised.append(number)
        vocabulary = Vocabulary(text.splitlines())
        paragraphs = (vocabulary.unwrapped(lines.splitlines()) for lines in text.split("\n\n"))
        return [syntax.paragraph(paragraph) for paragraph in paragraphs if paragraph]

    def notes(self) -> list[str]:
        remedy = "Tesseract failed on them" if _tesseract() else "Install Tesseract to read them"
        sentences = (
            (self._garbled, "The text looks garbled, as when a font names the wrong characters, on these pages: {}."),
            (self._recognised, "Scanned pages were read by OCR, which can misread: {}."),
            (self._postponed, "There was no time for these scanned pages: {}. Fetch a few at a time with #page=N-M."),
            (self._unread, f"Scanned pages were not read: {{}}. {remedy}."),
        )
        return [sentence.format(spans(pages)) for pages, sentence in sentences if pages]


def _text_in(picture: bytes) -> str | None:
    result = _run(["stdin", "stdout", "--dpi", str(OCR_DPI), "-l", _languages(), "--psm", FIND_WAY_UP], picture)
    return result.stdout.decode(errors="replace").replace("\r\n", "\n") if result.returncode == 0 else None


@cache
def _tesseract() -> str | None:
    # Its Windows installer leaves the search path alone.
    usual = os.path.join(os.environ["PROGRAMFILES"], "Tesseract-OCR") if "PROGRAMFILES" in os.environ else None
    return shutil.which("tesseract") or shutil.which("tesseract", path=usual)


@cache
def _languages() -> str:
    listed = _run(["--list-langs"]).stdout.decode(errors="replace").splitlines()[1:]
    installed = sorted((name for name in listed if name not in ("osd", "snum", "equ")), key=lambda name: name != "eng")
    return "+".join(installed if len(installed) <= MOST_LANGUAGES else installed[:1])


def _run(arguments: list[str], data: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(
        [_tesseract() or "tesseract", *arguments],
        input=data,
        capture_output=True,
        check=False,
        env={**os.environ, "OMP_THREAD_LIMIT": "1"},  # Its threads spin, and are slower on a busy machine.
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
