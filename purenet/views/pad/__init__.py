"""The drawing pad: a page, its server, and the model that it teaches."""
