"""Putting facts into words, in the language of whoever reads them."""
