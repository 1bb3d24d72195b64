"""What can be worked out about a deal: odds."""
