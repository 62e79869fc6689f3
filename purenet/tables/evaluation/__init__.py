"""Testing a model on held-out rows."""
