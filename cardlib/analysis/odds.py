"""How often each Grobhäusern hand comes up, and how often it wins."""

from cardlib.games.grobhaeusern.odds import chances, frequencies, win_chance

__all__ = ["chances", "frequencies", "win_chance"]
