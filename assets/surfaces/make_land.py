"""Draw land.png from Natural Earth's 1:50m coastlines (public domain).

npm pack world-atlas@2 && tar xzf world-atlas-2*.tgz
python assets/surfaces/make_land.py package/land-50m.json
"""

import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 4096, 2048


def outlines(topology: dict) -> list[tuple[np.ndarray, bool]]:
    """Each ring as longitudes and latitudes, and whether it encloses land. TopoJSON stores shared steps."""
    scale, shift = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    rings = []
    for polygon in topology["objects"]["land"]["geometries"][0]["arcs"]:
        for place, ring in enumerate(polygon):
            points = np.concatenate([arcs[k] if k >= 0 else arcs[~k][::-1] for k in ring])
            points[:, 0] = np.unwrap(points[:, 0], period=360)
            round_the_pole = abs(points[-1, 0] - points[0, 0]) > 180
            if round_the_pole:
                points = np.vstack([points, (points[-1, 0], -90), (points[0, 0], -90)])
            rings.append((points, place == 0 or round_the_pole))
    return rings


def main() -> None:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    for points, is_land in outlines(json.loads(Path(sys.argv[1]).read_bytes())):
        for turn in (-360, 0, 360):
            pixels = (points + np.array([180 + turn, -90])) * (WIDTH / 360, -HEIGHT / 180)
            pen.polygon(pixels.ravel().tolist(), fill=int(is_land))
    image.save(Path(__file__).with_name("land.png"), optimize=True)


if __name__ == "__main__":
    main()
