"""The parts that screens are built from. None of them reads markup in the text it is given."""
