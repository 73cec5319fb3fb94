"""Does asking for walks where `teaching_value` is highest beat asking at random?

`python -m trodden.studies.hints` prints the comparison.
"""

from collections.abc import Callable

import numpy as np

from trodden.arrays import Floats
from trodden.learners.fit import Fit
from trodden.learners.fit_reward import fit_reward
from trodden.mdp.occupancy import evaluate
from trodden.mdp.planning import plan
from trodden.mdp.rollouts import rollouts
from trodden.mdp.soft import soft_plan
from trodden.studies.uncertainty import teaching_value
from trodden.worlds.park import TRUE_WEIGHTS, Park

FIRST_WALKS = 3
MORE_WALKS = 5


def fit_after_asking(park: Park, policy: Floats, hinted: bool, seed: int) -> Fit:
    """The fit to a few left-edge walks and some more, from the hinted or from random cells."""
    mdp, anywhere = park.mdp(), park.mdp(start="all").start
    random = np.random.default_rng(seed)
    walks = rollouts(mdp, policy, FIRST_WALKS, random)
    for _ in range(MORE_WALKS):
        start = anywhere
        if hinted:
            best = teaching_value(mdp, walks, fit_reward(mdp, walks)).argmax()
            start = np.bincount([best], minlength=mdp.n_states).astype(np.float64)
        walks += rollouts(mdp, policy, 1, random, start=start)
    return fit_reward(mdp, walks)


def transfer_loss(fit: Fit) -> float:
    """How far planning with the fit falls short of the expert in park B."""
    mdp = Park.named("B").mdp()
    best = mdp.start @ plan(mdp, TRUE_WEIGHTS).values
    return float(best - evaluate(mdp, plan(mdp, fit.weights).policy, TRUE_WEIGHTS))


def difference_error(fit: Fit) -> float:
    """The root mean square error of grass − path and mud − path."""
    error = fit.weights - TRUE_WEIGHTS
    return float(np.sqrt(np.mean((error[1:3] - error[0]) ** 2)))


def compare(parks: list[Park], soft: bool) -> Floats:
    """[trials, 2]: the error with hinted and with random starts, one trial in each park.

    A flawless expert leaves the scale of the weights open, so there the error is in transfer.
    """
    error: Callable[[Fit], float] = difference_error if soft else transfer_loss
    errors = []
    for seed, park in enumerate(parks):
        policy = (soft_plan if soft else plan)(park.mdp(), TRUE_WEIGHTS).policy
        errors.append([error(fit_after_asking(park, policy, hint, seed)) for hint in (True, False)])
    return np.array(errors)


def main(trials: int = 200) -> None:
    grounds = {
        "Park A": [Park.named("A")] * trials,
        "Random 10 × 12": [Park.random(10, 12, seed) for seed in range(trials)],
    }
    print("| Parks | Expert | Hinted | Random | Gain ± standard error |\n|---|---|---|---|---|")
    for name, parks in grounds.items():
        for expert in ("flawless", "soft"):
            hinted, random = compare(parks, expert == "soft").T
            gains = random - hinted
            gain = f"{gains.mean():.2f} ± {gains.std(ddof=1) / np.sqrt(trials):.2f}"
            print(f"| {name} | {expert} | {hinted.mean():.2f} | {random.mean():.2f} | {gain} |")


if __name__ == "__main__":
    main()
