"""The chase on water."""
