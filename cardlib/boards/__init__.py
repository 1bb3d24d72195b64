"""Boards on a screen: the session, its HTML, art and scripts, and the Jupyter widget."""
