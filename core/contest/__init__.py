"""The contest: swallowed prey tries, day by day, to get out."""
