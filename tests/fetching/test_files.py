import os

import pytest
from rig.programs import IS_WINE
from rig.site import PROSE, page

from quoth.errors import InvalidURL, LocalFile, NotFound, Unreadable

needs_links = pytest.mark.skipif(IS_WINE, reason="Wine makes no symbolic links")


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "open").mkdir()
    (tmp_path / "open" / "a #1.html").write_text(page())
    (tmp_path / "open-not.txt").write_text("secret")
    return tmp_path / "open"


async def test_each_form_of_a_path_is_refused_until_allowed(new_web, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    for target in ((folder / "a #1.html").as_uri(), str(folder / "a #1.html"), "~/a #1.html", "./a #1.html"):
        with pytest.raises(LocalFile, match="QUOTH_ALLOW_FILES"):
            await new_web().fetch(target)
        assert PROSE in (await new_web(allow_files=[folder]).fetch(target)).text


@needs_links
async def test_neither_dots_nor_links_lead_out_of_an_allowed_folder(new_web, folder):
    (folder / "link.txt").symlink_to(folder.parent / "open-not.txt")
    for target in (f"{folder}/../open-not.txt", f"{folder.as_uri()}/%2e%2e/open-not.txt", f"{folder}/link.txt"):
        with pytest.raises(LocalFile):
            await new_web(allow_files=[folder]).fetch(target)


async def test_only_regular_files_on_this_machine_are_read(new_web, folder):
    web = new_web(allow_files=True)
    (folder / "shell.html").write_text('<div id="root"></div><script src="app.js"></script>')
    for target, error in (
        (folder, Unreadable),
        (folder / "shell.html", Unreadable),
        (folder / "none", NotFound),
        ("file://localhost.example/share/a.txt", InvalidURL),
        (r"\\localhost\share\a.txt", InvalidURL),
    ):
        with pytest.raises(error):
            await web.fetch(str(target))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes and devices as files")
async def test_a_pipe_or_a_device_is_not_read(new_web, folder):
    os.mkfifo(folder / "pipe")
    for target in (str(folder / "pipe"), "/dev/zero"):
        with pytest.raises(Unreadable):
            await new_web(allow_files=True).fetch(target)


async def test_a_changed_file_is_read_again(new_web, folder):
    web = new_web(allow_files=True)
    for text in ("One.", "Two words."):
        (folder / "b.txt").write_text(text)
        assert (await web.fetch(str(folder / "b.txt"))).text == text


@needs_links
async def test_a_looping_link_does_not_lead_out_of_an_allowed_folder(new_web, folder):
    for name, target in (("loop", "loop"), ("up", ".."), ("README.txt", "loop/../up/open-not.txt")):
        (folder / name).symlink_to(target)
    with pytest.raises(LocalFile):
        await new_web(allow_files=[folder]).fetch(str(folder / "README.txt"))
