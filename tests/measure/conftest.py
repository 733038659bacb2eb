import pytest

from solar.physics.gravity import Law


@pytest.fixture
def wrong_force_law(monkeypatch):
    """Inside the integrator alone, gravity weakens near the Sun: r / (r² + ε²)^1.5 in place of 1 / r²."""
    true_law = Law.of
    monkeypatch.setattr(
        Law, "of", lambda *args, **named: true_law(*args, **named)._replace(softening=1e19**0.5)
    )
