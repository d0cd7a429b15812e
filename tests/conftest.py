import gc
import os

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # The players' screen then asks nothing of the real desktop.

from paravent.desktop.i18n import use_language


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Workers take longer to start than a few tests to run. None leaves the number to xdist."""
    is_one_file = len({arg.partition("::")[0] for arg in config.args}) == 1 and ".py" in config.args[0]
    return 0 if is_one_file or config.option.keyword else None


def pytest_collection_finish():
    """Modules and test items live to the end: the collector need not walk them again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder, or depends on the desktop's language or fonts."""
    monkeypatch.setenv("PARAVENT_FONTS", str(tmp_path / "fonts"))
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")
