"""The setup forms, and the fields that they are made of."""
