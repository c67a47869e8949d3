"""What screens are built on, and the dialogs that several of them open."""
