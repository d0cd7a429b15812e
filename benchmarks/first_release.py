"""Runs one program in this tree and in the first release, which is taken from the repository's history."""

import os
import subprocess
import sys
from pathlib import Path

RELEASE = "7fc8ccd"
_ROOT = Path(__file__).parents[1]


def both_trees(folder: Path) -> tuple[Path, Path]:
    """Today's, then the first release's."""
    if not (released := folder / "released").exists():
        released.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=_ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
    return _ROOT, released


def printed_by(program: str, tree: Path, campaign: Path, *arguments: str) -> bytes:
    """The program makes that campaign anew, with the tree's own benchmarks."""
    campaign.unlink(missing_ok=True)
    call = [sys.executable, "-c", program, str(campaign), *arguments]
    return subprocess.check_output(call, cwd=tree, env=os.environ | {"PYTHONPATH": str(tree)})
