"""The labs, solved. They import nothing of purenet, so a student's copy stands on its own.

A function whose docstring begins with "Step" is the student's to write.
"""
