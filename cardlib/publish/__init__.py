"""Holds the released command `python -m cardlib.publish.hub`."""
