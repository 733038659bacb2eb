"""The sky from the ground: what an observer sees of a world, as the simulation has it."""
