from tests.desktop.conftest import gm, qapp_args  # noqa: F401
