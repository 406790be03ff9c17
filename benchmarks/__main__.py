"""Runs each benchmark beside its peers, in an environment of its own. Needs uv, and Python 3.12 and 3.13."""

import os
import shutil
import subprocess
import sys

from benchmarks.score import ROOT

# Name: the Python that its peers need, and the peers.
BENCHMARKS = {
    "extraction": ("3.12", "rs-trafilatura", "trafilatura"),
    "reading": ("3.13", "matplotlib", "tantra-harness[web]", "mcp-server-fetch"),
    "sites": ("3.13",),
    "documents": ("3.13", "pypdf", "pymupdf4llm"),
    "search": ("3.13", "ddgs"),
    "walls": ("3.13",),
    "interfaces": ("3.13", "tantra-harness[web]", "trafilatura", "mcp-server-fetch"),
    "overheads": ("3.13",),
    "features": ("3.13",),
    "faults": ("3.13",),
    "fleet": ("3.13",),
}


def main() -> None:
    names = [word for word in sys.argv[1:] if not word.startswith("-")] or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    uv = shutil.which("uv") or sys.exit("The benchmarks need uv: pip install uv.")
    for name in names:
        version, *peers = BENCHMARKS[name]
        folder = ROOT / f".venv-benchmarks-{version}"
        python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        install = [uv, "pip", "install", "-q", "--compile-bytecode", "-p", python, "-e", ".[dev,redis,render]", *peers]
        subprocess.run([uv, "venv", "-q", "--allow-existing", "-p", version, folder], check=True)
        subprocess.run(install, cwd=ROOT, check=True)
        subprocess.run([python, "-m", "compileall", "-q", "src"], cwd=ROOT, check=True)  # as an install would
        if name == "interfaces":
            alone = ROOT / ".venv-benchmarks-alone" / python.relative_to(folder)
            subprocess.run([uv, "venv", "-q", "--allow-existing", "-p", version, alone.parent.parent], check=True)
            subprocess.run([uv, "pip", "install", "-q", "--compile-bytecode", "-p", alone, "-e", ROOT], check=True)
            os.environ["BENCHMARK_QUOTH"] = str(alone.with_name("quoth"))
        print(f"\n## {name} (Python {version})", flush=True)
        options = [word for word in sys.argv[1:] if word.startswith("-")]
        subprocess.run([python, "-m", f"benchmarks.{name}", *options], cwd=ROOT, check=True)


main()
