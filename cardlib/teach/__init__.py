"""Exercises and games as plain Python: each turns actions into scenes. No widgets here."""
