"""The lane, the map and the two sides of a chase."""
