"""The figures of cost-complexity pruning, with and without charges, against sums done by hand."""

from fractions import Fraction

import pytest

from id3ref import Id3Error, Leaf, Node, build, c50
from id3ref.branches import Subset, sides
from id3ref.examples import weather
from id3ref.family.cost_complexity import prune_by_cost, pruning_path
from id3ref.family.costs import cost_tree, cut_back, path_of
from id3ref.walking import count_leaves

LOW, HIGH = sides(5)
SIX, TWO = Subset(tuple("abcdef")), Subset(tuple("gh"))


def leaf(no, yes):
    return Leaf("no" if no >= yes else "yes", {"no": no, "yes": yes})


def node(branches):
    whole = leaf(
        *[sum(each.counts[label] for each in branches.values()) for label in ("no", "yes")]
    )
    return Node("a", branches, whole.label, whole.counts)


# The first split gains nothing by itself. Below it, a split of eight values removes all impurity.
TREE = node({LOW: node({SIX: leaf(10, 0), TWO: leaf(0, 10)}), HIGH: leaf(10, 10)})


def test_a_weak_split_goes_together_with_the_strong_one_below_it():
    costs = cost_tree(TREE)
    assert (costs.risk, costs.leaves, costs.leaf_risk) == (Fraction(1, 2), 3, Fraction(1, 4))
    assert (costs.alpha, costs.below[LOW].alpha, costs.charges) == (1 / 8, 1 / 4, 0)
    assert path_of(costs) == [(0, 3, 1 / 4), (1 / 8, 1, 1 / 2)]


def test_a_charge_comes_off_the_saving_but_not_off_the_impurity():
    costs = cost_tree(TREE, observed=Fraction(40))
    charge = Fraction(2 * (8 - 5), 40) * Fraction(1, 2)
    for_luck = Fraction(6, 40) * Fraction(1, 2)  # the split below leaves no impurity to pay for
    assert (costs.charge, costs.below[LOW].charge) == (for_luck, charge)
    assert costs.charges == for_luck + charge
    assert costs.leaf_risk == Fraction(1, 4)
    alpha = (Fraction(1, 4) - for_luck - charge) / 2
    assert path_of(costs) == [(0, 3, 1 / 4), (float(alpha), 1, 1 / 2)]


@pytest.mark.parametrize(("common", "leaves"), [(58, 1), (59, 2)])
def test_a_split_pays_for_luck_if_its_rates_are_the_root_of_six_standard_errors_apart(
    common, leaves
):
    rate = common / 100
    errors_apart = (2 * rate - 1) / (2 * rate * (1 - rate) / 100) ** 0.5
    assert (errors_apart > 6**0.5) == (leaves == 2)
    tree = node({LOW: leaf(common, 100 - common), HIGH: leaf(100 - common, common)})
    assert count_leaves(cut_back(cost_tree(tree, observed=Fraction(200)), 0)) == leaves


@pytest.mark.parametrize("prune", [pruning_path, lambda model: prune_by_cost(model, 0)])
def test_what_is_no_tree_is_refused(prune):
    for model in (build(weather(), "play", algorithm=c50(rules=True)), {"windy": {}}):
        with pytest.raises(Id3Error, match="tree"):
            prune(model)


def test_a_split_that_cannot_pay_its_charge_goes_at_alpha_zero():
    tree = node({SIX: leaf(4, 2), TWO: leaf(2, 4)})
    assert count_leaves(cut_back(cost_tree(tree), 0)) == 2
    charged = cost_tree(tree, observed=Fraction(12))
    assert count_leaves(cut_back(charged, 0)) == 1 and path_of(charged) == [(0, 1, 1 / 2)]
