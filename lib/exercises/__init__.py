"""Try a reader's answer to an exercise, and recognize the usual mistakes by what they compute.

This package also runs in the reader's browser, so it imports nothing but NumPy.
"""
