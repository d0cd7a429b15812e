import gc
import os
import sys

import pytest

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # The players' screen then asks nothing of the real desktop.

from paravent.desktop.i18n import use_language
from paravent.resources import FONTS

if sys.platform == "win32":  # Offscreen, Qt finds no font there by itself, and warns.
    os.environ.setdefault("QT_QPA_FONTDIR", str(FONTS))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Workers take longer to start than a few tests to run. None leaves the number to xdist."""
    is_one_file = len({arg.partition("::")[0] for arg in config.args}) == 1 and ".py" in config.args[0]
    return 0 if is_one_file or config.option.keyword else None


def pytest_collection_finish():
    """Modules and test items live to the end: the collector need not walk them again and again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def qapp_cls():
    from paravent.desktop.start.finder import Application

    return Application


@pytest.fixture(autouse=sys.platform == "darwin")
def keys_of_a_pc(monkeypatch):
    """Tests press and read the same keys on every system. `test_on_a_mac.py` plays a Mac's."""
    from paravent.desktop.kit import keys

    class PcSequence(keys.QKeySequence):
        def toString(self, _form):
            return super().toString()

    monkeypatch.setattr(keys, "_ON_MAC", False)
    monkeypatch.setattr(keys, "QKeySequence", PcSequence)


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the real data folder, or depends on the desktop's language or fonts."""
    monkeypatch.setenv("PARAVENT_FONTS", str(tmp_path / "fonts"))
    monkeypatch.setenv("PARAVENT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    use_language("en")
