from solar.scenarios.view_options import BODIES_IN_FRAME, CHOICES, ViewOptions

__all__ = ["BODIES_IN_FRAME", "CHOICES", "ViewOptions"]
