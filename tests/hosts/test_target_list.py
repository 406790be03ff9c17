import pytest
from rig.command import run
from rig.office import Office

from quoth.errors import UsageError
from quoth.hosts import target_list

A, B = "https://a.example/x", "https://b.example/y_(z)"
MAP = "https://a.example/@51.5,-0.1,12z"


@pytest.fixture
def load(tmp_path):
    def load(content, name="list.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return target_list.load(str(tmp_path / name))

    return load


@pytest.mark.parametrize(
    ("text", "targets"),
    [
        (f"Rank,URL\n#1,{A}\n#2,{B}\n", [A, B]),
        (f"#,URL\n1,{A}\n2,{B}\n", [A, B]),
        (f"#1 {A}\n# 2 {B}\n# https://old.example/\n", [A, B]),
        (f"URL\n{MAP}\n{MAP}\n", [MAP, MAP]),
        (f"{MAP}\n{A}\n", [MAP, A]),
        (f'One,"{MAP}"\nTwo,{A}\n', [MAP, A]),
        (f"{A},A page\n{B},Other\n", [A, B]),
        ("Name,Website\nNode.js,nodejs.org\nVue.js,vuejs.org\n", ["nodejs.org", "vuejs.org"]),
        ("Node.js,nodejs.org\nPython,python.org\n", ["nodejs.org", "python.org"]),
        (f"Node.js,{A}\nVue.js,{B}\n", [A, B]),
        (f'Name,URL\n"Two\nlines","{A}\n{B}"\n', [A, B]),
        (f"- {A}\n* {B}\n• c.example\n1. d.example/e\n- [ ] <{A}>\n", [A, B, "c.example", "d.example/e", A]),
        (f"- [One]({A}): good\n- [Two]({B})\n", [A, B]),
        (f"{A} the first\nSee {B}, and ({A}).\n", [A, B, A]),
        (f'"{A}\n{B}\n{A}"\n', [A, B, A]),
        (f'Name,URL\n"Best,{A}\nNext,{B}\n', [A, B]),
        (
            "https://a.example/annual report.pdf\n./my notes.txt\n",
            ["https://a.example/annual report.pdf", "./my notes.txt"],
        ),
    ],
)
def test_every_url_is_taken_whole(load, text, targets):
    assert load(text) == target_list.TargetList(targets, "")


def test_a_workbook_keeps_its_urls_whole(load):
    odd = "https://a.example/?f=a|b,c_d_*e*[1]"
    workbook = Office.xlsx(Links=[["Name", "URL"], ["Node.js | docs", odd], ["Two\nlines", f"{A}\n{B}"]])
    assert load(workbook, "list.xlsx") == target_list.TargetList([odd, A, B], "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Node.js,nodejs.org\nVue.js,vuejs.org\n", "Columns 1 and 2"),
        (f"Old,New\n{A},{B}\n", "Columns 1 and 2"),
        (f"{MAP}\n{MAP}\n", "may part columns"),
        (f"Name,URL\nOne,{MAP}\nTwo,{A}\n", "more cells"),
    ],
)
def test_an_ambiguous_list_is_refused_with_the_cause(load, text, cause):
    with pytest.raises(UsageError, match=cause):
        load(text)


def test_what_is_left_out_is_counted_on_stderr(internet):
    internet.site("a.example").serve("*")
    done = run("fetch", "--list", "-", stdin=f"URL,Note\n{A},see {B}\nto do,ask Ann\n,lost\n{A},\n".encode())
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)
    assert "2 rows of the list gave no target" in done.stderr
    assert "other columns were left out: 1" in done.stderr
