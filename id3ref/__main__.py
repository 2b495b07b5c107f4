"""`python -m id3ref`."""

from id3ref.cli import run

if __name__ == "__main__":
    raise SystemExit(run())
