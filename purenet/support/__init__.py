"""What the book leans on: argument checks, a run's bookkeeping, scores, and models as dicts."""
