"""The score pad for a real table, in any game that has a `Scorer`."""
