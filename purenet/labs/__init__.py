"""Six labs in which you write a neural network yourself. To begin: python -m purenet.labs

solutions/   each lab's text and code: the one source of both its starter and its solution
starters.py  leaves out the bodies that the student is to write
checks/      for each step, small trials with the engine's answers and the usual wrong ones
trials.py    runs a trial on the student's code, and says what differs
commands.py  start, check and run
"""
