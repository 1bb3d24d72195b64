"""The coach. Read in this order: sampling, players, playouts, options, ideas, verdicts."""
