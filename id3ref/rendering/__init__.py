"""Pure functions from a model to text. `entry.py` has `render`, and `formats.py` lists them all."""
