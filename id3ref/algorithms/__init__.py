"""The members of the family, as `build` takes them. Each is one module, and one line in `table`.

A module here says what its algorithm is called, and how it learns, explains itself and is judged.
The arithmetic is in `family/`, and the speed in `engine/`.
"""
