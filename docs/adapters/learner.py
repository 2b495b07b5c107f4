"""A textbook ID3 in floats, standing in for yours."""

from collections import Counter
from math import log2


def entropy(rows, target):
    counts = Counter(row[target] for row in rows).values()
    return -sum(n / len(rows) * log2(n / len(rows)) for n in counts)


def split(rows, attribute):
    parts = {}
    for row in rows:
        parts.setdefault(row[attribute], []).append(row)
    return parts


def id3(rows, attributes, target):
    labels = Counter(row[target] for row in rows)
    if len(labels) == 1 or not attributes:
        return labels.most_common(1)[0][0]

    def remainder(attribute):
        return sum(len(part) * entropy(part, target) for part in split(rows, attribute).values())

    best = min(attributes, key=remainder)
    rest = [attribute for attribute in attributes if attribute != best]
    return {best: {value: id3(part, rest, target) for value, part in split(rows, best).items()}}
