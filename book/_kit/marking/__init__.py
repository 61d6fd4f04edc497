"""Mark a folder of handed-in sheets: `python -m book._kit.marking --help`."""
