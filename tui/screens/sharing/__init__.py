"""Posts and exported logs."""
