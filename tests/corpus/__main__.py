from tests.corpus import corpus_bytes
from tests.support import GOLDEN

(GOLDEN / "corpus.json").write_bytes(corpus_bytes())
