"""One module a command. Each has `add_arguments(parser)` and `run(args)`.

Its docstring is the description that `--help` shows.
"""
