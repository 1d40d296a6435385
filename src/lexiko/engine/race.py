"""The statistics of a simulation: who leads, and who can no longer catch up.

The candidates still racing have all seen the same deals, so they are compared deal by deal, and
the luck of a deal cancels.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

SPREAD_WEIGHT = 1e-6
"""What a point of spread counts for against a whole win: only enough to break a tie."""


class Race:
    """Running sums of each candidate's outcomes."""

    def __init__(self, candidates: int) -> None:
        self.racing = np.arange(candidates)
        self.deals = np.zeros(candidates, np.int64)
        self._sums = np.zeros((candidates, 2))
        self._products = np.zeros((candidates, candidates))
        self._exits: list[tuple[NDArray[np.int64], NDArray[np.int64], Floats]] = []

    def add(self, outcomes: NDArray[np.float32]) -> None:
        """Take the win and the spread, by racing candidate and by deal."""
        precise = outcomes.astype(np.float64)
        worth = _worth(precise)
        self.deals[self.racing] += outcomes.shape[1]
        self._sums[self.racing] += precise.sum(axis=1)
        self._products[np.ix_(self.racing, self.racing)] += np.einsum("ad,bd->ab", worth, worth)

    def drop_hopeless(self, errors: float, kept: NDArray[np.bool_]) -> None:
        """Drop those so many standard errors behind, except the runner-up and ``kept``."""
        racing = self.racing
        deals = self.deals[racing[0]]
        means = self._sums[racing] / deals
        worth = _worth(means)
        leader = worth.argmax()
        products = self._products[np.ix_(racing, racing)] / deals
        behind = worth[leader] - worth
        variance = products[leader, leader] + products.diagonal() - 2 * products[leader] - behind**2
        hopeless = (behind > errors * np.sqrt(variance.clip(0) / deals)) & ~kept[racing]
        hopeless[np.argsort(-worth, kind="stable")[:2]] = False
        if hopeless.any():
            gaps = means[hopeless] - means[~hopeless].mean(axis=0)
            self.racing = racing[~hopeless]
            self._exits.append((racing[hopeless], self.racing, gaps))

    def standings(self) -> Floats:
        """Each candidate's win and spread.

        One that dropped out keeps the gap that it then had to the rest, so that the luck of the
        later deals does not lift it above them.
        """
        means = self._sums / self.deals[:, None]
        for dropped, rest, gaps in reversed(self._exits):
            means[dropped] = means[rest].mean(axis=0) + gaps
        means[:, 0] = means[:, 0].clip(0, 1)
        return means

    def order(self) -> list[int]:
        """The candidates, best first."""
        return [int(number) for number in np.argsort(-_worth(self.standings()), kind="stable")]

    def errors(self) -> Floats:
        """The standard error of each candidate's chance of winning."""
        variance = self._products.diagonal() / self.deals - (_worth(self._sums) / self.deals) ** 2
        errors = np.sqrt(variance.clip(0) / np.maximum(self.deals - 1, 1))
        return np.where(self.deals > 1, errors, 0.5)


def _worth(outcomes: Floats) -> Floats:
    return outcomes[..., 0] + SPREAD_WEIGHT * outcomes[..., 1]
