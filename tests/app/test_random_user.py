import pytest

from tests.app.random_user import wander


@pytest.mark.parametrize("scenario", ["solar-system", "earth-satellites", "empty"])
def test_a_random_user_meets_no_error_and_no_nan(open_window, scenario):
    window = open_window(scenario, size=(1024, 600))
    wander(window, seed=1, actions=70)
    assert window.app.window.running
