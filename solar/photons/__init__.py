"""How light gets out of the Sun: a random walk, which is a second model and has no gravity in it."""

from solar.photons.walk import PhotonWalk, Release, SavedWalk

__all__ = ["PhotonWalk", "Release", "SavedWalk"]
