"""Speed: compiling the plain code, and the loops for crowds and pixels that have no plain form."""
