"""A campaign's roster, presets and fate tables, and importing into them."""
