"""A campaign's roster, standings and previews."""
