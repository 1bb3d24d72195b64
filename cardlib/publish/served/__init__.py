"""Read-only pages, through Voila."""
