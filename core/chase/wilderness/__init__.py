"""The wilderness chase."""
