"""The playable site: the same session, on Python in the browser."""
