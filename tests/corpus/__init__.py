"""Makes golden/corpus.json. Its expectations come from the naive ID3, not from `build`."""

import json
from itertools import groupby, islice

from attrs import evolve

from id3ref.oracle.generate import generated, reachable
from tests import reference
from tests.corpus.designed import designed


def is_unique(case):
    return all(
        len(place.best) == 1 if place.greatest else not place.unused and len(place.majority) == 1
        for place in reachable(case)
    )


def stored(case, level, rule, mistake):
    rows, target = case.rows, case.target
    runs = [(row, 1) for row in rows]
    if len(rows) > 500:
        runs = [(row, len(list(same))) for row, same in groupby(rows)]
    tree = reference.id3(rows, case.attributes, target)
    return {
        "id": case.id,
        "level": level,
        "rule": rule,
        "mistake": mistake,
        "unique": is_unique(case),
        "attributes": case.attributes,
        "target": target,
        "rows": [list(row.values()) for row, _ in runs],
        **({"repeat": [times for _, times in runs]} if len(runs) < len(rows) else {}),
        "queries": [list(query.values()) for query in case.queries],
        "tree": tree,
        "gains": {name: reference.gain(rows, name, target) for name in case.attributes},
        "predictions": [reference.predict(tree, rows, target, query) for query in case.queries],
    }


def corpus_bytes():
    frozen = [
        (evolve(case, id=f"generated-{number:03}"), "default", "greatest-gain", "any")
        for number, case in enumerate(islice(generated(1986), 200), 1)
    ]
    lines = [json.dumps(stored(*each), separators=(",", ":")) for each in designed() + frozen]
    return ('{"version":1,"cases":[\n' + ",\n".join(lines) + "\n]}\n").encode()
