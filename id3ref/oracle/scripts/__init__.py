"""Running a whole program as it stands, with each case in the place of its own table."""
