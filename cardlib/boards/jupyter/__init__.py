"""Boards as widgets, in any kernel."""
