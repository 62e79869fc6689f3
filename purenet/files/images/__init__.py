"""Image files, as rows of greys."""
