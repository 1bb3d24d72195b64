"""What is on the table, as data, and what can be done with it."""
