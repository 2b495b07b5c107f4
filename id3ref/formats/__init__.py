"""Tables and trees, in and out of files."""
