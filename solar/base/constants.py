"""Physical constants and units of measure, in SI."""

G = 6.67430e-11  # m³ kg⁻¹ s⁻², CODATA 2018
LIGHT_SPEED = 299_792_458.0  # m/s, exact
AU = 149_597_870_700.0  # m, IAU 2012
LIGHT_YEAR = 9_460_730_472_580_800.0  # m, in a Julian year
PARSEC = 3.085677581491367e16  # m, IAU 2015

HOUR = 3600.0
DAY = 86_400.0
YEAR = 365.25 * DAY  # the Julian year

# A mass is known far less well than its GM, so each is JPL DE440's GM over G.
SUN_MASS = 1.32712440041279419e20 / G
JUPITER_MASS = 1.267127641e17 / G  # with its moons
EARTH_MASS = 3.98600435507e14 / G

# Volumetric mean radii, from NASA's planetary fact sheets.
SUN_RADIUS = 695_700e3
JUPITER_RADIUS = 69_911e3
EARTH_RADIUS = 6_371e3
