"""Files of any kind: locks, atomic writes, names and TOML."""
