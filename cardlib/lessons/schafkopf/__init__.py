"""Schafkopf on the shared table, and its questions."""
