"""Every decision about a table's columns, cells, targets and splits; Classifier and Regressor."""
