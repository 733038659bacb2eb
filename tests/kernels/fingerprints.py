"""Short runs of every kind, each summed up by a digest of all that it worked out."""

import hashlib
import json

import numpy as np

from solar import AU, DAY
from solar.simulation.simulation import Simulation
from solar.simulation.state import forces
from solar.simulation.state.bodies import Bodies, Look, Meteors
from solar.simulation.state.spin import Spin
from solar.simulation.state.world import World

_BULGING = Look(spin=Spin(pole=(0.6, 0.0, 0.8), j2=1e6))  # enough to be felt at a distance
# The number of bodies and of meteors, the days to run, and settings.
CASES = {
    "sun": (5, 0, 150, {"gravity": "sun"}),
    "relativity": (4, 0, 150, {"relativity": True}),
    "oblateness": (4, 0, 150, {"oblateness": True}),
    "box": (4, 0, 60, {"box": 3 * AU, "softening": 0.01 * AU}),
    "merging": (8, 0, 40, {"collisions": "merge"}),
    "bouncing": (8, 0, 40, {"collisions": "bounce"}),
    "meteors": (3, 5, 60, {}),
    "tree": (205, 0, 1, {"gravity": "tree", "integrator": "verlet", "step": DAY}),
    "direct": (205, 0, 1, {"integrator": "euler", "step": DAY}),
} | {
    name: (3, 9, 20, {"integrator": name, "step": DAY}) for name in ("euler", "euler-cromer", "verlet", "rk4")
}


def fingerprint(case):
    count, meteors, days, settings = CASES[case]
    random = np.random.default_rng(count)
    x, v = random.normal(0, 0.3 * AU, (count + meteors, 3)), random.normal(0, 2e4, (count + meteors, 3))
    masses, radius = (
        np.append(2e30, random.uniform(1e24, 1e27, count - 1)),
        0.15 * AU if "collisions" in settings else 1e6,
    )
    bodies = Bodies.of(list(map(str, range(count))), masses, radius, x[:count], v[:count], _BULGING)
    world = (
        World().with_settings(**settings).with_bodies(bodies).with_meteors(Meteors.of(x[count:], v[count:]))
    )
    sim = Simulation(world, record=count < 200)
    sim.advance(days * DAY)
    bodies, recording = sim.bodies, sim.recording
    parts = [bodies.positions, bodies.velocities, sim.world.meteors.positions, sim.timers.table]
    parts += [
        recording.path_table(bodies.ids)[1],
        recording.energy_table()[1],
        *forces.field(bodies, sim.settings, 2 * x[:2]),
    ]
    digest = hashlib.sha256(b"".join(np.ascontiguousarray(part).tobytes() for part in parts))
    return [digest.hexdigest(), len(sim.events)]


if __name__ == "__main__":
    print(json.dumps({case: fingerprint(case) for case in CASES}))
