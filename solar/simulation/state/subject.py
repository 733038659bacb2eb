"""The earlier name of `body_state`, until its callers have moved."""

from solar.simulation.state.body_state import CIRCULAR, BodyState, angle_between, axes_along, cross

Subject = BodyState
__all__ = ["CIRCULAR", "Subject", "angle_between", "axes_along", "cross"]
