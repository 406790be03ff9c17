import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_leaves_its_parents_certificates_alone(internet, tmp_path):
    url = internet.site("a.example").serve("/")
    fork = "os.fork() or sys.exit(); os.wait()"
    script = f"import os, sys, quoth; quoth.fetch('{url}'); {fork}; print(os.listdir(os.environ['TMPDIR']))"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    assert ".pem" in done.stdout
    assert list(tmp_path.iterdir()) == []
