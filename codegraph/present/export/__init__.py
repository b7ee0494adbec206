"""Answers and whole graphs as files, data frames and other libraries' graphs."""
