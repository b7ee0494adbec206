"""Joins what frameworks found in single files into an application: routes, entry points and effects.

Everything here is a pure function of findings, so it cannot depend on the order in which files were read.
"""
