"""The cells of the Barnes-Hut tree, drawn as wire cubes: small where bodies crowd, large where few are."""

import itertools

import numpy as np

from solar.base.arrays import Floats
from solar.kernels.gravity import octree
from solar.view.annotations.painter import OverlayPainter

MOST_CELLS = 700
_COLOUR = (110, 230, 170)
_CORNERS = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
_EDGES = np.array([(i, j) for i, j in itertools.combinations(range(8), 2) if (i ^ j).bit_count() == 1])


def cut_cells(positions: Floats) -> Floats:
    """The whole cube, and every cell that was cut into eighths: centre and side, largest first."""
    tree = octree.build(positions)
    cubes = tree.cubes[(tree.stop - tree.first > octree.LEAF) | (np.arange(len(tree.first)) == 0)]
    return cubes[np.argsort(-cubes[:, 3], kind="stable")]


class CellOverlay:
    def __init__(self) -> None:
        self.on = False

    def paint(self, painter: OverlayPainter) -> None:
        if not (self.on and painter.layout.settings.gravity.uses_tree and len(painter.bodies) > 1):
            return
        cells = cut_cells(painter.bodies.positions)
        shown = cells[:MOST_CELLS]
        for side in np.unique(shown[:, 3]):  # large cells are faint, so that they do not hide the small
            ends = shown[shown[:, 3] == side, None, None, :3] + side * _CORNERS[_EDGES]
            painter.segments(ends[:, :, 0], ends[:, :, 1], _COLOUR, 0.8, 0.3 * (shown[-1, 3] / side) ** 0.55)
        which = (
            f"the largest {MOST_CELLS} of {len(cells):,}" if len(shown) < len(cells) else f"{len(cells):,}"
        )
        painter.note(f"Groups of over {octree.LEAF} bodies: {which}", _COLOUR)
