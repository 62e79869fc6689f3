"""From marks to answers, and training a reader."""
