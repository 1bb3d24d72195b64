"""Grobhäusern on the shared table, its questions and its odds."""
