"""Whole hands for somebody who knows no rule yet."""
