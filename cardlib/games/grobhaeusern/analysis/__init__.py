"""The coach's analysis. Read in this order: habits, reading, playout, facts, ideas, verdicts."""
