from math import sqrt

_Z = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Returns the 95% Wilson confidence interval of a rate, which is 0 to 1 if there were no trials."""
    centre, total = successes + _Z**2 / 2, trials + _Z**2
    spread = _Z * sqrt((successes * (trials - successes) / trials if trials else 0) + _Z**2 / 4)
    return max(0, (centre - spread) / total), min(1, (centre + spread) / total)
