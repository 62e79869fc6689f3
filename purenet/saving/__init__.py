"""Every model as a plain dict, and each format version's migration."""
