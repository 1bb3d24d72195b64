"""A package, so that each game can have test files of the same names."""
