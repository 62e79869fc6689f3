"""Reading a table: its shape, and what each cell says."""
