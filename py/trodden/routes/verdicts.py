"""Say what the walks show about each class: an estimate, a bound, or nothing."""

import math
from collections.abc import Collection

import numpy as np

from trodden.arrays import Floats, Indices
from trodden.learners.ascent import Prior
from trodden.routes.lattice import MAX_COST
from trodden.routes.likelihood import Posterior
from trodden.routes.model import ClassCost

_RULED_OUT = -math.log(0.05)  # a fall in log-likelihood: the walks would have had a 5% chance
_PLAINLY_MEASURED = 0.1  # standard errors of a log ratio
_BARELY_MEASURED = 0.5
_NEAR_CEILING = 0.8 * MAX_COST  # where the prior holds a cost down
_BISECTIONS = 6
# Predictions take ground never entered to cost this many times the most that any is shown to.
_BEYOND_BOUND = 1.5


def class_costs(
    point: Posterior, touched: Collection[str], cell_size: float, *, final: bool
) -> tuple[ClassCost, ...]:
    """Each class against the cheapest. Bounds take more solves, so only a `final` fit has them."""
    pool = point.pool
    costs = pool.costs(point.weights)
    errors = _Errors(point, point.curvature if final else point.information)
    most_walked = int(pool.lengths.sum(axis=0).argmax())

    def is_measured(k: int) -> bool:
        if k == most_walked or not final:
            return True
        if pool.names[k] not in touched or errors.of_ratio(k, most_walked) > _BARELY_MEASURED:
            return False
        if costs[k] > max(_NEAR_CEILING, costs[most_walked]):
            return False
        # Walks that enter a class no more than they must fit any higher cost as well.
        return errors.given_the_rest(k) < _PLAINLY_MEASURED or (
            point.fit - pool.log_likelihood(_with(costs, k, MAX_COST)) > _RULED_OUT
        )

    measured = [k for k in pool.entered.tolist() if is_measured(k)]
    cheapest = min(measured, key=lambda k: costs[k])
    others = [k for k in range(len(costs)) if final and k not in measured]
    bounds = {k: bound for k in others if (bound := _bound(point, errors, k, cheapest))}
    dearest = max(costs[measured].max(), costs[cheapest] * max(bounds.values(), default=1))
    verdicts = []
    for k, name in enumerate(pool.names):
        weight, ratio = float(-costs[k] / cell_size), float(costs[k] / costs[cheapest])
        if k == cheapest:
            verdicts.append(ClassCost(name, "cheapest", weight, 1.0))
        elif k in measured:
            spread = errors.spread(k, cheapest)
            verdicts.append(
                ClassCost(name, "estimate", weight, ratio, ratio / spread, ratio * spread)
            )
        elif k in bounds:
            if k not in pool.entered:
                weight = float(-_BEYOND_BOUND * dearest / cell_size)
            verdicts.append(ClassCost(name, "at least", weight, low=bounds[k]))
        else:
            verdicts.append(ClassCost(name, "unknown"))
    return tuple(verdicts)


class _Errors:
    """Standard errors of log costs: the model's own, and the sandwich over whole tracks."""

    def __init__(self, point: Posterior, information: Floats) -> None:
        pool = point.pool
        self._costs, self._information = -point.weights, information
        self._place = {k: place for place, k in enumerate(pool.entered.tolist())}
        prior = Prior(np.zeros(len(self._costs)), np.ones(len(self._costs)))
        self._model = prior.covariance(information)
        self._robust = prior.robust_covariance(information, _by_track(point.scores, pool.owners))
        self._tracks = np.count_nonzero(_by_track(pool.lengths, pool.owners), axis=0)

    def _of(self, covariance: Floats, k: int, other: int | None) -> float:
        slopes = np.zeros(len(self._costs))
        slopes[self._place[k]] += 1
        if other is not None:
            slopes[self._place[other]] -= 1
        slopes /= self._costs
        return math.sqrt(max(float(slopes @ covariance @ slopes), 0))

    def of_model(self, k: int, other: int | None = None) -> float:
        return self._of(self._model, k, other)

    def given_the_rest(self, k: int) -> float:
        place = self._place[k]
        return 1 / (self._costs[place] * math.sqrt(self._information[place, place]))

    def of_ratio(self, k: int, other: int) -> float:
        """The sandwich is too small when few tracks enter a class, so the model's is its floor."""
        return max(self.of_model(k, other), self._of(self._robust, k, other))

    def spread(self, k: int, other: int) -> float:
        """The factor either way for a 95% interval. Its degrees of freedom are whole tracks."""
        freedom = max(1, min(self._tracks[k], self._tracks[other]) - 1)
        return math.exp(min(_student_975(freedom) * self.of_ratio(k, other), 10))


def _by_track(values: Floats, owners: Indices) -> Floats:
    return np.add.reduceat(values, np.flatnonzero(np.diff(owners, prepend=-1)))


def _student_975(freedom: int) -> float:
    """The 97.5% point of Student's t, to within 0.3%: exact for 1 and 2, then Fisher's series."""
    if freedom <= 2:
        return 12.706 if freedom == 1 else 4.303
    return float(np.polyval([1.589, 2.556, 2.8225, 2.3723, 1.96], 1 / freedom))


def _with(costs: Floats, k: int, cost: float) -> Floats:
    return np.where(np.arange(len(costs)) == k, cost, costs)


def _bound(point: Posterior, errors: _Errors, k: int, cheapest: int) -> float | None:
    """The ratio to the cheapest class below which the walks rule class k out, if it exceeds 1."""
    pool = point.pool
    # Surer walkers avoid ground for a smaller difference, so take them as sure as they may be.
    surer = min(
        math.exp(min(1.645 * errors.of_model(cheapest), 1)), MAX_COST / -point.weights.min()
    )
    costs = pool.costs(point.weights * surer)
    best = pool.log_likelihood(costs)

    def is_ruled_out(cost: float) -> bool:
        return best - pool.log_likelihood(_with(costs, k, cost)) > _RULED_OUT

    low, high = costs[cheapest], costs[k]
    if high <= low or not is_ruled_out(low):
        return None
    for _ in range(_BISECTIONS):
        # Bounds are mostly near 1, so split the range nearer its low end.
        middle = low**0.7 * high**0.3 if high > 2 * low else math.sqrt(low * high)
        low, high = (middle, high) if is_ruled_out(middle) else (low, middle)
    return float(low / costs[cheapest])
