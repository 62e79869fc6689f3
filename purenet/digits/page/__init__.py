"""From a picture of paper to the marks on it."""
