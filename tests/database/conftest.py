import shutil
from pathlib import Path

import pytest

FIVE_SYSTEMS = Path(__file__).parents[1] / "fixtures" / "format-1-five-systems.paravent"


@pytest.fixture
def five(tmp_path):
    """As the first release wrote it: 48 steps and one undone, a portrait, five fights, and an open roll."""
    (tmp_path / "table").mkdir()
    return shutil.copyfile(FIVE_SYSTEMS, tmp_path / "table" / "five.paravent")
