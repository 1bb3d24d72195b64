"""Scenes as HTML."""
