"""A log, laid out to be scanned."""
