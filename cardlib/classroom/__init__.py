"""The projector and its polls."""
