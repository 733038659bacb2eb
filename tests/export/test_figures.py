"""Plots as they are drawn."""

import pytest

from solar.export import lettering
from solar.export.jobs import kepler_picture
from solar.files import load_scenario
from solar.measure.run import capture


@pytest.mark.parametrize(("size", "scale"), [((952, 476), 1.0), ((934, 445), 1.25), ((916, 414), 1.5)])
def test_the_kepler_plots_legend_is_clear_of_its_line_in_the_smallest_window(monkeypatch, size, scale):
    drawn = []
    monkeypatch.setattr(lettering, "name_points", lambda axes, *_: drawn.append(axes))
    scenario = load_scenario("solar-system", date="2000-01-01")
    kepler_picture(capture(scenario.start(), scenario), size, "dark", scale)
    assert len(drawn) == 2
    for axes in drawn:
        legend = axes.get_legend().get_window_extent().padded(6)  # a point's radius
        paths = [line.get_transform().transform_path(line.get_path()) for line in axes.lines]
        assert not any(path.intersects_bbox(legend, filled=False) for path in paths)
