"""What can be worked out about a position: exact values, deductions and prospects."""
