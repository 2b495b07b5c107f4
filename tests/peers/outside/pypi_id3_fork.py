"""The adapter for PyPI's decision-tree-id-fork. check_input=False keeps every column nominal."""

import json
import sys

import numpy as np
from id3 import Id3Estimator


def nested(node, model, names):
    if not node.is_feature:
        return str(model.y_encoder_.classes_[node.value])
    values = model.X_encoders_[node.value].classes_
    below = {str(values[int(at.value_encoded)]): nested(n, model, names) for n, at in node.children}
    return {names[node.value]: below}


if __name__ == "__main__":
    for line in sys.stdin:
        case = json.loads(line)
        # It refuses a table with no attributes, so it is given a constant one.
        names = case["attributes"] or ["constant"]
        cells = np.array([[row.get(name, "") for name in names] for row in case["rows"]], object)
        labels = np.array([row[case["target"]] for row in case["rows"]], object)
        model = Id3Estimator().fit(cells, labels, check_input=False)
        print(json.dumps({"tree": nested(model.tree_.root, model, names)}), flush=True)
