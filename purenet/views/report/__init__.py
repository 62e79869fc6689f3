"""The HTML report of a training run. page.py puts its parts together."""
