import pytest

from tests.desktop.library.preparer import Preparer


@pytest.fixture
def gm(qtbot, tmp_path):
    driver = Preparer(tmp_path)
    yield driver
    driver.quit()
