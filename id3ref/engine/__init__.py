"""Everything fast. It grows exactly the trees of `id3.py` and `family/`, and tests hold it to them.

Only a reader who wants speed needs to go on. Read "The engine" in docs/development.md first.
"""

from typing import TYPE_CHECKING

from id3ref.lazy import imported

if TYPE_CHECKING:
    from id3ref.engine.entry import choose, grow, knows, score
else:

    def __getattr__(name: str) -> object:
        """C4.5 and `predict` start sooner if the growing code is not loaded until it is used."""
        return imported(__name__, {"entry": __all__}, name)


__all__ = ["choose", "grow", "knows", "score"]
