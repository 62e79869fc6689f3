"""What to do with each column: its role, its encoding, and the split that it calls for."""
