import pytest

from tests.desktop.gm import GM


@pytest.fixture(scope="session")
def qapp_args():
    return ["paravent", "-style", "fusion"]


@pytest.fixture
def gm(qtbot, tmp_path):
    """Call `gm.open()` first. Through `qtbot`, an exception in any slot fails the test."""
    driver = GM(tmp_path)
    yield driver
    driver.quit()
