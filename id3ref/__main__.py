"""`python -m id3ref`."""

from id3ref.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
