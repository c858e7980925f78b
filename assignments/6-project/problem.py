"""Assignment 6: the student brings the data, and a person marks it all."""

from bayesbook.course.assignment import Assignment

ASSIGNMENT = Assignment()
