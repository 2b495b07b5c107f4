"""What `id3ref fit --alpha auto` replaces: python -m tests.benchmarks.tuned FILE"""

import os
import sys
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from sklearn.model_selection import GridSearchCV, KFold, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

REAL = Path(os.environ.get("ID3REF_DATA", Path(__file__).parents[3] / "shared"), "data", "real")
GRID = {"max_leaf_nodes": [4, 8, 16, 32, 64], "min_samples_leaf": [5, 25]}


class Published(NamedTuple):
    target: str
    score: str  # scikit-learn's name for it
    dropped: tuple[str, ...] = ()  # the columns that a person would drop for scikit-learn

    @property
    def algorithm(self):
        return "regression" if self.score == "r2" else "cart"


PUBLISHED = {
    "titanic.csv": Published("Survived", "roc_auc", ("PassengerId", "Name", "Ticket", "Cabin")),
    "telco.csv": Published("Churn", "roc_auc", ("customerID",)),
    "loan.csv": Published("Loan_Status", "roc_auc", ("Loan_ID",)),
    "adult.data": Published("target", "roc_auc", ("fnlgwt",)),
    "comma.csv": Published("Gender", "roc_auc", ("RespondentID",)),
    "stroke.csv": Published("stroke", "roc_auc", ("id",)),
    "churn.csv": Published("Exited", "roc_auc", ("RowNumber", "CustomerId", "Surname")),
    "penguins.csv": Published("species", "accuracy"),
    "insurance.csv": Published("charges", "r2"),
    "usedcars.csv": Published("price", "r2"),
    "movies.json": Published("IMDB Rating", "r2", ("Title", "Release Date")),
    "kc.csv": Published("price", "r2", ("date",)),
}


def cleaned(name):
    """The cells and the labels of the rows that have a label."""
    path, published = REAL / name, PUBLISHED[name]
    is_json = path.suffix == ".json"
    frame = pd.read_json(path) if is_json else pd.read_csv(path, skipinitialspace=True)
    frame = frame.drop(columns=list(published.dropped)).dropna(subset=published.target)
    labels = frame.pop(published.target)
    return pd.get_dummies(frame), labels


def search(cells, labels, score):
    """Ten sizes of tree in five folds, for the very score that is reported."""
    model, folds = DecisionTreeClassifier(random_state=0), StratifiedKFold
    if score == "r2":
        model, folds = DecisionTreeRegressor(random_state=0), KFold
    grid = GridSearchCV(model, GRID, scoring=score, cv=folds(5, shuffle=True, random_state=0))
    return grid.fit(cells, labels).best_estimator_


if __name__ == "__main__":
    print(search(*cleaned(sys.argv[1]), PUBLISHED[sys.argv[1]].score).get_n_leaves())
