import numpy as np
import pytest
from PIL import Image

from solar.base.paths import ASSETS
from solar.cli import main
from solar.scenarios import built_in_listings


def render(path, *flags):
    return main(["render", *flags, "--out", str(path), *([] if "--size" in flags else ["--size", "320x180"])])


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB")).astype(int)


def test_the_same_arguments_give_the_same_file_and_others_another(tmp_path):
    flags = ["--date", "2026-01-01", "--meteors", "50", "--after"]
    for name, after in (("a.png", "1yr"), ("b.png", "1yr"), ("c.png", "2yr")):
        assert render(tmp_path / name, *flags, after) == 0
    a, b, c = ((tmp_path / name).read_bytes() for name in ("a.png", "b.png", "c.png"))
    assert a == b != c
    assert pixels(tmp_path / "a.png").shape == (180, 320, 3)


@pytest.mark.parametrize("scale", ["log", "true"])
def test_focus_fills_the_picture_with_the_sunlit_planet(tmp_path, scale):
    assert render(tmp_path / "new" / "N.PNG", "--focus", "neptune", "--scale", scale) == 0
    red, _, blue = pixels(tmp_path / "new" / "N.PNG")[70:110, 140:180].mean(axis=(0, 1))
    assert blue > 150 > 1.5 * red


def test_the_light_theme_and_view_keys_are_obeyed(tmp_path):
    for name, orbits in (("with.png", "true"), ("without.png", "False")):
        assert render(tmp_path / name, "--theme", "light", "--view", f"orbits={orbits}") == 0
    assert pixels(tmp_path / "without.png").mean() > pixels(tmp_path / "with.png").mean() > 220


@pytest.mark.parametrize("source", ["solar-system", "photon-walk"])
def test_a_gif_has_the_frames_asked_for_and_moves(tmp_path, source):
    assert (
        render(tmp_path / "a.gif", source, "--frames", "5", *(["--for", "1yr"] * (source == "solar-system")))
        == 0
    )
    with Image.open(tmp_path / "a.gif") as image:
        first = np.asarray(image.convert("RGB"))
        image.seek(4)
        assert (image.n_frames, image.info["duration"], image.info["loop"]) == (5, 40, 0)
        assert (np.asarray(image.convert("RGB")) != first).any()


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        ("a.svg", [], ".png, .jpg or .gif"),
        ("a.png", ["--for", "1yr"], "Name a .gif"),
        ("a.gif", ["--for", "0"], "--for 1yr"),
        ("a.gif", ["--frames", "9999"], "from 2 to 600"),
        ("a.gif", ["--size", "8000x8000"], "too large"),
        ("a.png", ["--focus", "Satrun"], 'Did you mean "Saturn"'),
        ("a.png", ["photon-walk", "--focus", "Sun"], "no bodies"),
        ("a.png", ["--focus", "Earth", "--set", "Earth.speed=0", "--after", "70d"], "merged"),
        ("a.png", ["--view", "elevation"], "KEY=VALUE"),
        ("a.png", ["--view", "frame=centred", "--view", "frame_bodies=Erth"], 'Did you mean "Earth"'),
    ],
)
def test_bad_input_gets_a_message_and_leaves_the_old_file(tmp_path, capsys, name, flags, message):
    (tmp_path / name).write_text("old", encoding="utf-8")
    assert render(tmp_path / name, *flags) == 2
    assert message in capsys.readouterr().err
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["old"]


def test_every_built_in_scenario_has_a_gallery_picture():
    assert {path.stem for path in (ASSETS / "gallery").glob("*.jpg")} == {
        entry.name for entry in built_in_listings()
    }


def test_a_place_gives_the_view_from_the_ground_at_its_own_time(tmp_path, capsys):
    for hour in ("00", "12"):
        assert render(tmp_path / f"{hour}.png", "--place", "Tokyo", "--date", f"2026-03-01T{hour}:00") == 0
    assert (
        pixels(tmp_path / "00.png")[:90, :, 2].mean()
        < 60
        < 180
        < pixels(tmp_path / "12.png")[:90, :, 2].mean()
    )
    assert render(tmp_path / "gas.png", "--place", "Jupiter:0,0") != 0
    assert "made of gas" in capsys.readouterr().err
    assert not (tmp_path / "gas.png").exists()
