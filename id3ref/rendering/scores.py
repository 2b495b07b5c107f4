"""An evaluation as text."""

from id3ref.evaluation import Evaluation
from id3ref.rendering.words import aligned, shown

MOST_LABELS = 40  # a larger confusion matrix cannot be read


def report(result: Evaluation) -> str:
    """Accuracy beside the baseline, the figures for each label, and the confusion matrix.

    >>> report(Evaluation({("no", "no"): 3, ("yes", "no"): 1}, baseline=0.75)).splitlines()[5]
    'yes    undefined  0.000   0.000  1'
    """
    labels = result.labels
    summary = [
        ["accuracy", f"{result.accuracy:.3f}", f"on {result.rows} rows"],
        ["baseline", f"{result.baseline:.3f}", "always giving the training rows' majority label"],
    ]
    measures = result.precision, result.recall, result.f1
    figures = [["label", "precision", "recall", "F1", "rows"]] + [
        [shown(label), *(_ratio(of(label)) for of in measures), str(result.support(label))]
        for label in labels
    ]
    if len(labels) > MOST_LABELS:
        return (
            f"{aligned(summary)}\n\n{aligned(figures)}\n\nToo many labels for a confusion matrix."
        )
    matrix = [["true \\ predicted", *map(shown, labels)]] + [
        [shown(true), *(str(result.confusion.get((true, given), 0)) for given in labels)]
        for true in labels
    ]
    return "\n\n".join(map(aligned, [summary, figures, matrix]))


def _ratio(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"
