"""From the options of `verify` and `check` to the criterion that a tree is judged by."""

from id3ref.algorithms.base import Algorithm, require_algorithm
from id3ref.errors import Id3Error
from id3ref.family.criteria import BY_NAME, GAIN, Criterion
from id3ref.family.outcomes import CLASSES
from id3ref.options import amount

UNJUDGED = (
    "C4.5, C5.0 and pruning are not judged; give one unpruned tree of ID3, CART or regression"
)


def criterion_of(algorithm: Algorithm | None) -> Criterion:
    """What an algorithm's trees are judged by. With none, that is plain ID3.

    >>> from id3ref import cart
    >>> criterion_of(cart())
    <criterion Gini gain>
    """
    if algorithm is None:
        return GAIN
    require_algorithm(algorithm)
    if algorithm.judged_by is None:
        raise Id3Error(UNJUDGED)
    return algorithm.judged_by


def judged(criterion: Criterion, name: str | None, max_depth: int | None) -> Criterion:
    """The same kind of split under the named measure, if the specification covers that.

    >>> from id3ref.family.criteria import CART
    >>> judged(CART, "gain", None).name, judged(CART, "gain", None).binary
    ('gain', True)
    """
    amount("max_depth", max_depth or 0)
    if name is None:
        return criterion
    if criterion.impurity is None:
        raise Id3Error("a measure of your own is the criterion; leave out `criterion=`")
    allowed = ("gain", "gini") if criterion.binary else BY_NAME
    if name not in allowed or criterion.outcome is not CLASSES:
        raise Id3Error("`criterion=` takes gain or gini for ID3 and CART, and gain_ratio for ID3")
    return BY_NAME[name]._replace(binary=criterion.binary)


def require_binary(criterion: Criterion) -> None:
    """Refuse to judge a split of one value against the rest by an algorithm that makes none.

    >>> require_binary(GAIN)
    Traceback (most recent call last):
    id3ref.errors.Id3Error: `one_against_rest=True` goes with CART or regression; name one with ...
    """
    if not criterion.binary:
        raise Id3Error(
            "`one_against_rest=True` goes with CART or regression; name one with `algorithm=`"
        )
