"""Models as files: saved as JSON, or exported and bundled as Python."""
