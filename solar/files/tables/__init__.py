"""Tables of bodies as people type them: grids -> headers -> records -> a scenario document."""
