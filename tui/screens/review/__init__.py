"""Searching a log, and correcting the past."""
