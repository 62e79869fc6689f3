"""From strokes to pixels."""
