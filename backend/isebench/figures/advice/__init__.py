"""Which chip to build for a workload. docs/advice.md explains the method.

`question.pose` turns a request into the runs that it needs, and `answer.advise` turns their
measurements into an answer, or names the runs that are still missing. Neither runs anything.
"""
