"""A contest's dice, track and tables."""
