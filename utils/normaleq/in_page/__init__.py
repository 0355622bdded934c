"""What the site's worker runs, in a Python with NumPy and, when asked for, SymPy."""
