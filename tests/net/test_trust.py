import os
import subprocess
import sys

import pytest
from rig.site import PROSE


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_child_leaves_its_parents_certificates_alone(internet, tmp_path):
    first, second = (internet.site(host).serve("/") for host in ("a.example", "b.example"))
    fork = "os.fork() or sys.exit(); os.wait()"
    script = f"import os, sys, quoth; quoth.fetch('{first}'); {fork}; print(quoth.fetch('{second}'))"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, env=os.environ | {"TMPDIR": str(tmp_path)}
    )
    assert PROSE in done.stdout
    assert list(tmp_path.iterdir()) == []
