"""Newton's law and its consequences, on plain arrays in SI units."""
