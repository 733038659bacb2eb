"""Small catalogues in their publishers' layouts. Unless a source is named, the figures are made up."""

import numpy as np

JPL = """"full_name","epoch","e","a","q","i","om","w","ma","diameter","H"
"  9001 Flint (1990 AB)",2460000.5,.2000,2.500,2.000,10.00,80.00,70.00,30.00,12.5,13.1
"    52 Europa (A858 CA)",2460000.5,.1100,3.100,2.759,7.50,128.60,343.00,200.00,300,6.5
"       (2020 XY12)",2460000.5,.5000,1.400,0.700,3.00,10.00,20.00,300.00,,22.0
"""
JPL_COMETS = """full_name,e,q,i,om,w,tp_cal
C/-99 A1,1.0000,0.500,70.00,30.00,60.00,-99-06-28.0
C/2023 A9 (Tern),2.0000,1.500,40.00,0.00,0.00,2023-02-25.0
"""
MPC = (
    "0999P         2023 02 25.0000  2.000000  0.200000   70.0000   80.0000   10.0000  20230225  11.5  6.0  "
    "999P/Tern                                                MPC 12345\n"
    "    CK23A090  2024 01  9.5000  0.900000  1.003000  150.0000  140.0000  114.0000            14.0  4.0  "
    "C/2023 A9 (Tern-Auk)                                     MPEC 2023-B10\n"
)
EXOPLANETS = (
    "# This file was produced by the NASA Exoplanet Archive\n"
    + "# COLUMN pl_orbper:      Orbital Period [days]\n" * 80
    + """#
pl_name,hostname,default_flag,pl_orbper,pl_orbsmax,pl_rade,pl_bmasse,pl_orbeccen,pl_orblper,pl_tranmid,st_mass,st_rad
Ember b,Ember,0,9.9,0.05,1.5,4.0,,,,0.3,0.3
Ember b,Ember,1,10.0,0.0600,1.5,,0.2,30.0,2460000.5,0.25,0.3
Ember c,Ember,1,40.0,,1.0,,,,,0.25,0.3
Ember d,Ember,1,,,1.0,,,,,0.25,0.3
Blaze b,Blaze,1,365.25,2.0,,300.0,0.0,,,,
"""
)
# The first test case of Vallado, Crawford, Hujsak and Kelso, "Revisiting Spacetrack Report #3" (2006).
TLE = """VANGUARD 1
1 00005U 58002B   00179.78495062  .00000023  00000-0  28098-4 0  4753
2 00005  34.2682 348.7242 1859667 331.7664  19.3264 10.82419157413667
"""
OMM_FIELDS = {
    "OBJECT_NAME": "VANGUARD 1",
    "EPOCH": "2000-06-27T18:50:19.733568",
    "MEAN_MOTION": "10.82419157",
    "ECCENTRICITY": ".1859667",
    "INCLINATION": "34.2682",
    "RA_OF_ASC_NODE": "348.7242",
    "ARG_OF_PERICENTER": "331.7664",
    "MEAN_ANOMALY": "19.3264",
    "NORAD_CAT_ID": "5",
    "BSTAR": ".28098E-4",
}
OMM = f"{','.join(OMM_FIELDS)}\n{','.join(OMM_FIELDS.values())}\n"


def belt(count):
    """A main belt with a gap where an orbit takes a third of Jupiter's, and the sizes of its orbits."""
    random = np.random.default_rng(1)
    sizes = random.uniform(2.1, 3.2, count).round(4)
    sizes += 0.1 * (np.abs(sizes - 2.5) < 0.04)
    rows = [
        f"{1000 + k} Rock{k},2460000.5,{random.uniform(0, 0.2):.4f},{a:.4f},{random.uniform(0, 15):.2f},"
        + ",".join(f"{angle:.2f}" for angle in random.uniform(0, 360, 3))
        for k, a in enumerate(sizes)
    ]
    return "\n".join(["full_name,epoch,e,a,i,om,w,ma", *rows]), sizes
