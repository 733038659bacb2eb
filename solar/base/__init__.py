"""What every layer shares: constants, units, vectors, errors and saving."""
