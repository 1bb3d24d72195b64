"""Quodlibet on the shared table, and its questions."""
