"""One module to an exercise, under its name. Its `judge` raises a Hint for a wrong function."""
