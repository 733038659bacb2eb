"""The bodies and meteors in the scene, with their trails and orbits."""
