"""Fits boosted trees to measurements. Every machine gets the same bits.

It uses only + − × ÷, and adds in a fixed order: with `fsum`, `bincount` and `cumsum`, never a matrix product.
"""

from collections.abc import Sequence
from math import fsum, prod
from typing import NamedTuple

import numpy as np

from game.sim.core.pool import Floats

DEPTH = 4  # The questions in one tree.
_STEP = 0.2  # A tree corrects this share of the error that it finds.
_PRIOR = 6.0  # A leaf is pulled toward no change as strongly as by this many average samples.
_MOST_BINS = 16
_DECIMALS = 4  # Of a leaf, to keep the file small.
_LEAF_BITS = 1 << np.arange(DEPTH)


class Tree(NamedTuple):
    """Asks of each of `DEPTH` features whether it is above a limit. The answers are the bits of a leaf."""

    features: tuple[str, ...]
    limits: tuple[float, ...]
    leaves: tuple[float, ...]


class Forest:
    """Boosted trees whose leaves are factors. A prediction is their product, and is 1 with no trees."""

    def __init__(self, trees: Sequence[Tree]) -> None:
        self.features = sorted({name for tree in trees for name in tree.features})
        asked = [[self.features.index(name) for name in tree.features] for tree in trees]
        self._asked = np.array(asked, int).reshape(-1, DEPTH)
        self._limits = np.array([tree.limits for tree in trees]).reshape(-1, DEPTH)
        self._leaves = np.array([tree.leaves for tree in trees]).ravel()
        self._first_leaves = np.arange(len(trees)) << DEPTH

    def predict(self, rows: Sequence[Sequence[float]]) -> list[float]:
        """Each row has a value for each of `features`."""
        if not (rows and self.features):
            return [1.0] * len(rows)
        answers = np.array(rows, float)[:, self._asked] > self._limits
        leaves = self._leaves[answers @ _LEAF_BITS + self._first_leaves]  # Whole numbers, so it is exact.
        predictions: list[float] = leaves.cumprod(axis=1)[:, -1].tolist()
        return predictions


def _limits_in(column: Floats) -> Floats:
    """Returns limits between the column's values. A value that is rare, such as one card's, gets one too."""
    values = np.unique(column)
    if len(values) > _MOST_BINS:
        values = values[np.arange(_MOST_BINS) * (len(values) - 1) // (_MOST_BINS - 1)]
        everything = np.unique(column)
        return np.asarray((values[:-1] + everything[everything.searchsorted(values[:-1]) + 1]) / 2)
    return np.asarray((values[:-1] + values[1:]) / 2)


def fit_trees(features: dict[str, Floats], targets: Floats, count: int) -> tuple[Tree, ...]:
    """Returns at most `count` trees whose product predicts `targets`, which must not be negative."""
    limits = {name: found for name, column in features.items() if len(found := _limits_in(column))}
    mean = fsum(targets.tolist()) / max(len(targets), 1)
    if not (limits and mean > 0):
        return ()
    names, prior = list(limits), _PRIOR * mean
    bins = np.array([limits[name].searchsorted(features[name]) for name in names])
    cells = bins + _MOST_BINS * np.arange(len(names))[:, None]
    is_limit = np.arange(_MOST_BINS) < np.array([len(limits[name]) for name in names])[:, None]
    predicted, trees = np.full(len(targets), mean), list[Tree]()
    for _ in range(count):
        errors, leaf, questions = targets - predicted, np.zeros(len(targets), int), []
        weights = [np.tile(each, len(names)) for each in (errors, predicted)]
        for level in range(DEPTH):
            where, shape = (cells + leaf * is_limit.size).ravel(), (1 << level, *is_limit.shape)
            error, size = (np.bincount(where, w, prod(shape)).reshape(shape).cumsum(axis=2) for w in weights)
            error_above, size_above = error[..., -1:] - error, size[..., -1:] - size
            gains = error * error / (size + prior) + error_above * error_above / (size_above + prior)
            feature, bin_ = divmod(int(np.where(is_limit, gains.cumsum(axis=0)[-1], -1).argmax()), _MOST_BINS)
            leaf |= (bins[feature] > bin_) << level
            questions.append((names[feature], limits[names[feature]].item(bin_)))
        error, size = (np.bincount(leaf, each, 1 << DEPTH) for each in (errors, predicted))
        factors = np.round(1 + _STEP * error / (size + prior), _DECIMALS)
        predicted = predicted * factors[leaf]
        asked, at = zip(*questions, strict=True)
        trees.append(Tree(asked, at, tuple((factors if trees else factors * mean).tolist())))
    return tuple(trees)
