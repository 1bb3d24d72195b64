"""The projector and its polls, homework and tournaments, and a class's results."""
