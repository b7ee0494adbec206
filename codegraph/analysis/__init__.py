"""The questions. Each module holds a question's record, its function and its described parameters.

`question` and `parameters` say how one is declared. `snapshot`, `lookup`, `walk` and `dispatch` serve all.
"""
