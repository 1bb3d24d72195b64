"""The coach: it plays sampled deals out, and names the idea behind the best move."""
