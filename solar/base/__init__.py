"""What every layer shares: constants, units, errors, and the means to compile loops."""
