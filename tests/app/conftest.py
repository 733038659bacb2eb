import pytest

from tests.app.window import Window


@pytest.fixture
def open_window(tmp_path):
    """`open_window("solar-system")` is a paused `Window` that writes only under tmp_path."""
    opened = []

    def make(*args, **keywords):
        opened.append(Window(tmp_path, *args, **keywords))
        return opened[-1]

    yield make
    for window in opened:
        window.close()


@pytest.fixture
def window(open_window):
    return open_window()
