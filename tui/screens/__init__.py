"""A folder of screens for each feature."""
