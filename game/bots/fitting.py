"""Fits boosted trees to measurements. Every machine gets the same bits.

It uses only + − × ÷ √, and adds in a fixed order, with `fsum`, `bincount` and `cumsum`.
"""

from collections.abc import Sequence
from itertools import starmap
from math import fsum, prod, sqrt
from statistics import pstdev
from struct import Struct
from typing import NamedTuple

import numpy as np

from game.jit.decorators import tick_kernel
from game.sim.core.pool import Floats, Ints

DEPTH = 4  # The questions in one tree.
_STEP = 0.2  # A tree corrects this share of the error that it finds.
_PRIOR = 6.0  # A leaf is pulled toward no change as strongly as by this many average samples.
_MOST_BINS = 16
_DECIMALS = 4  # Of a leaf, to keep the file small.
_LEAVES = 1 << DEPTH
# A leaf is corrected if it is off by this share, and by so many standard errors more. The trees search among
# many leaves, so the usual two would be reached by chance.
_LEAST_CORRECTION, _STANDARD_ERRORS, _MOST_CORRECTIONS = 0.15, 4.0, 20


class Tree(NamedTuple):
    """Asks of each of `DEPTH` features whether it is above a limit. The answers are the bits of a leaf."""

    features: tuple[str, ...]
    limits: tuple[float, ...]
    leaves: tuple[float, ...]


class Forest:
    """Boosted trees whose leaves are factors. A prediction is their product, and is 1 with no trees."""

    def __init__(self, trees: Sequence[Tree], features: Sequence[str]) -> None:
        """A tree's feature that is not among `features` counts as 0."""
        columns = {name: column for column, name in enumerate(features)}
        self._packer = Struct(f"{len(features)}d8x")
        asked = [[columns.get(name, len(features)) for name in tree.features] for tree in trees]
        self._asked = np.array(asked, np.int64).reshape(-1, DEPTH)
        self._limits = np.array([tree.limits for tree in trees], np.float64).reshape(-1, DEPTH)
        self._leaves = np.array([tree.leaves for tree in trees], np.float64).reshape(-1, _LEAVES)

    def predict(self, rows: Sequence[Sequence[float]]) -> list[float]:
        """Each row has a value for each of the features."""
        table = np.frombuffer(b"".join(starmap(self._packer.pack, rows))).reshape(-1, self._packer.size // 8)
        products = np.ones(len(rows))
        _multiply_by_leaves(products, table, self._asked, self._limits, self._leaves)
        predictions: list[float] = products.tolist()
        return predictions


@tick_kernel
def _multiply_by_leaves(products: Floats, rows: Floats, asked: Ints, limits: Floats, leaves: Floats) -> None:
    for row in range(len(rows)):
        for tree in range(len(asked)):
            leaf = 0
            for depth in range(DEPTH):
                leaf |= (rows[row, asked[tree, depth]] > limits[tree, depth]) << depth
            products[row] *= leaves[tree, leaf]


def _limits_in(column: Floats) -> Floats:
    """Returns limits between the column's values. A value that is rare, such as one card's, gets one too."""
    values = np.unique(column)
    if len(values) > _MOST_BINS:
        values = values[np.arange(_MOST_BINS) * (len(values) - 1) // (_MOST_BINS - 1)]
        everything = np.unique(column)
        return np.asarray((values[:-1] + everything[everything.searchsorted(values[:-1]) + 1]) / 2)
    return np.asarray((values[:-1] + values[1:]) / 2)


class _Samples:
    """The features of the samples, sorted into bins, so that the best question is quick to find."""

    def __init__(self, features: dict[str, Floats]) -> None:
        self._limits = {name: found for name, column in features.items() if len(found := _limits_in(column))}
        self.names = list(self._limits)  # The features that vary.
        self._bins = np.array([limits.searchsorted(features[name]) for name, limits in self._limits.items()])
        self._is_limit = np.arange(_MOST_BINS) < np.array(
            [[len(each)] for each in self._limits.values()] or 0
        )

    def split(self, errors: Floats, predicted: Floats, prior: float) -> tuple[Tree, Ints]:
        """Returns a tree with the questions that explain most of the errors, and each sample's leaf."""
        leaf, questions, is_limit = np.zeros(len(errors), np.int64), [], self._is_limit
        cells = self._bins + _MOST_BINS * np.arange(len(self.names))[:, None]
        weights = [np.tile(each, len(self.names)) for each in (errors, predicted)]
        for level in range(DEPTH):
            where, shape = (cells + leaf * is_limit.size).ravel(), (1 << level, *is_limit.shape)
            error, size = (np.bincount(where, w, prod(shape)).reshape(shape).cumsum(axis=2) for w in weights)
            error_above, size_above = error[..., -1:] - error, size[..., -1:] - size
            gains = error * error / (size + prior) + error_above * error_above / (size_above + prior)
            feature, bin_ = divmod(int(np.where(is_limit, gains.cumsum(axis=0)[-1], -1).argmax()), _MOST_BINS)
            leaf |= (self._bins[feature] > bin_) << level
            questions.append((self.names[feature], self._limits[self.names[feature]].item(bin_)))
        asked, limits = zip(*questions, strict=True)
        return Tree(asked, limits, ()), leaf


def fit_trees(features: dict[str, Floats], targets: Floats, count: int) -> tuple[Tree, ...]:
    """Returns at most `count` trees whose product predicts `targets`, which must not be negative."""
    samples, mean = _Samples(features), fsum(targets.tolist()) / max(len(targets), 1)
    predicted, prior, trees = np.full(len(targets), mean), _PRIOR * mean, list[Tree]()
    for _ in range(count if samples.names and mean > 0 else 0):
        tree, leaf = samples.split(targets - predicted, predicted, prior)
        error, size = (np.bincount(leaf, each, _LEAVES) for each in (targets - predicted, predicted))
        factors = np.round(1 + _STEP * error / (size + prior), _DECIMALS)
        predicted = predicted * factors[leaf]
        trees.append(tree._replace(leaves=tuple((factors if trees else factors * mean).tolist())))
    return tuple(trees)


def standard_error(values: Sequence[float]) -> float:
    return pstdev(values) / sqrt(max(len(values) - 1, 1))


def corrected(known: float | None, measured: float, error: float) -> float:
    """Returns the `known` factor, unless there is none, or a measurement with that error refutes it."""
    if known is None or abs(measured - known) > _LEAST_CORRECTION + 2 * error:
        return measured
    return known


def corrections(
    features: dict[str, Floats], targets: Floats, predicted: Floats, groups: Ints
) -> tuple[Tree, ...]:
    """Returns trees that mend `predicted` where `targets` clearly refute it, and leave the rest alone.

    `groups` numbers, from 0, the sets of samples that share their luck.
    """
    samples, trees = _Samples(features), list[Tree]()
    mean = fsum(predicted.tolist()) / max(len(predicted), 1)
    for _ in range(_MOST_CORRECTIONS if samples.names and mean > 0 else 0):
        errors, cells = targets - predicted, _LEAVES * (groups.max() + 1)
        tree, leaf = samples.split(errors, predicted, _PRIOR * mean)
        by_group = [np.bincount(groups * _LEAVES + leaf, each, cells) for each in (errors, predicted)]
        error, size = (each.reshape(-1, _LEAVES) for each in by_group)
        total = size.cumsum(axis=0)[-1] + mean
        shares = error.cumsum(axis=0)[-1] / total
        # A leaf's error varies between the groups, and by no less than that of independent samples would.
        among_groups = ((error - shares * size) * (error - shares * size)).cumsum(axis=0)[-1]
        independent = fsum((errors * errors).tolist()) / (len(errors) * mean) * total
        doubt = np.sqrt(np.maximum(among_groups, independent)) / total
        is_clear = abs(shares) > _LEAST_CORRECTION + _STANDARD_ERRORS * doubt
        if not is_clear.any():
            break
        factors = np.where(is_clear, np.round(1 + shares, _DECIMALS), 1.0)
        predicted = predicted * factors[leaf]
        trees.append(tree._replace(leaves=tuple(factors.tolist())))
    return tuple(trees)
