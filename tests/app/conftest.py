import pytest

from tests.app.window import WindowUser


@pytest.fixture
def open_window(tmp_path):
    """`open_window("solar-system")` is a paused `WindowUser` that writes only under tmp_path."""
    opened = []

    def make(*args, **keywords):
        opened.append(WindowUser(tmp_path, *args, **keywords))
        return opened[-1]

    yield make
    for window in opened:
        window.close()


@pytest.fixture
def window(open_window):
    return open_window()
