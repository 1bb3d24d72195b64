"""Scenes as HTML, with the art, scripts and styles."""
