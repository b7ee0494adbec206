"""What frameworks make of the code.

In a worker, rules are matched to one file's sites and read their arguments, which gives findings. Once every
file is resolved, the findings are joined into routes, entry points, requests and effects.
"""
