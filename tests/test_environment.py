"""How the scripts set themselves up, with real pip on a small project and no package index."""

import os
import shutil
import subprocess
import sys

import pytest
from rig.programs import ROOT

BACKEND = """
import os

def prepare_metadata_for_build_editable(folder, config_settings=None):
    os.mkdir(f"{folder}/p-1.dist-info")
    with open(f"{folder}/p-1.dist-info/METADATA", "w") as file:
        file.write("Metadata-Version: 2.1\\nName: p\\nVersion: 1\\nProvides-Extra: x\\nRequires-Dist: rare-parser\\n")
    return "p-1.dist-info"

def build_editable(*arguments, **options):
    raise NotImplementedError
"""


def python(code, folder, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    environment |= {"PIP_NO_INDEX": "1", "PIP_CONFIG_FILE": os.devnull, **variables}
    command = [sys.executable, "-c", f"import environment; {code}"]
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins for Python are shell scripts")
def test_a_python_that_is_too_new_gives_way_to_one_with_every_wheel(tmp_path):
    for name, status in (("python", 1), ("python3.14", 1), ("python3.13", 0)):
        (tmp_path / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (tmp_path / name).chmod(0o755)
    code = f"import sys; sys.executable = '{tmp_path}/python'; print(*environment._base_python())"
    assert python(code, ROOT / "scripts", PATH=str(tmp_path)).stdout == f"{tmp_path}/python3.13\n"


def test_a_missing_wheel_is_told_from_a_missing_network(tmp_path):
    (scripts := tmp_path / "scripts").mkdir()
    shutil.copy(ROOT / "scripts/environment.py", scripts)
    (tmp_path / "backend.py").write_text(BACKEND)
    (tmp_path / "constraints.txt").write_text("# Pins\nrare-parser==1.0\n")
    for tools, words in (([], "the package rare-parser has no build"), (["hatchling"], "Check the network")):
        build = f"[build-system]\nrequires = {tools}\nbuild-backend = 'backend'\nbackend-path = ['.']\n"
        (tmp_path / "pyproject.toml").write_text(build)
        assert words in python("environment.ensure('x')", scripts).stderr.splitlines()[-1]
