import json
import sys

from learner import id3

for line in sys.stdin:
    case = json.loads(line)
    tree = id3(case["rows"], case["attributes"], case["target"])
    print(json.dumps({"tree": tree}), flush=True)
