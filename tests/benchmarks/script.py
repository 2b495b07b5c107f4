"""What `id3ref fit` replaces: python script.py TABLE.csv"""

import sys

import numpy as np
import pandas as pd
from sklearn.tree import DecisionTreeClassifier


def encode(frame):
    *columns, labels = [pd.factorize(frame[name])[0] for name in frame]
    return np.column_stack(columns), labels


def fit(frame):
    return DecisionTreeClassifier(criterion="entropy").fit(*encode(frame))


if __name__ == "__main__":
    print(fit(pd.read_csv(sys.argv[1], keep_default_na=False)).tree_.node_count)
