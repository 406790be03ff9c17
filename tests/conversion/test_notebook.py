import json

from quoth.conversion import convert

NOTEBOOK = json.dumps(
    {
        "cells": [
            {"cell_type": "markdown", "source": ["# Flow\n", "![plot](data:image/png;base64,AAAA)"]},
            {
                "cell_type": "code",
                "source": "print(2)",
                "outputs": [
                    {"output_type": "stream", "text": ["10%\r\x1b[1m100%\n", "2\n"]},
                    {"output_type": "display_data", "data": {"image/png": "AAAA", "text/plain": "<Figure>"}},
                    {"output_type": "error", "ename": "KeyError", "evalue": "'a'", "traceback": []},
                ],
            },
        ],
        "metadata": {"language_info": {"name": "python"}},
        "nbformat": 4,
    }
).encode()


def test_a_notebook_is_its_cells_and_the_text_of_their_outputs():
    document = convert(NOTEBOOK, "text/plain")
    assert document.title == "Flow"
    assert document.markdown == (
        "# Flow\n![plot]()\n\n```python\nprint(2)\n```\n\n```output\n100%\n2\n```\n\n"
        "[Output: image/png]\n\n```output\nKeyError: 'a'\n```"
    )


def test_a_cut_notebook_is_shown_as_it_is():
    assert convert(NOTEBOOK[:150], url="file:///flow.ipynb").markdown == NOTEBOOK[:150].decode()


def test_formulas_data_and_tracebacks_are_kept_under_their_code():
    outputs = [
        {"data": {"text/latex": ["$x^2$"], "text/plain": "<IPython.core.display.Math object>"}},
        {"data": {"application/json": {"lift": 4}, "text/plain": "<IPython.core.display.JSON object>"}},
        {"ename": "KeyError", "evalue": "'a'", "traceback": ["\x1b[31m----\x1b[0m", "----> 1 d['a']", "KeyError: 'a'"]},
    ]
    document = convert(json.dumps({"cells": [{"cell_type": "code", "source": "go()", "outputs": outputs}]}).encode())
    assert [block.text for block in document.blocks[1:]] == [
        "$x^2$",
        '```json\n{\n  "lift": 4\n}\n```',
        "```output\n----> 1 d['a']\nKeyError: 'a'\n```",
    ]
    assert [(unit.kind, unit.body, unit.end) for unit in document.units] == [("entry", 1, 4)]
