"""Classifier and Regressor, and how they train."""
