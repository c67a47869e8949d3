"""A campaign: its folder, its library, and its games at a glance."""
