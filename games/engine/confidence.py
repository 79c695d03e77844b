from math import sqrt

_Z = 1.959964


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson interval of a rate. With no trials, anything is possible."""
    centre, total = successes + _Z**2 / 2, trials + _Z**2
    spread = _Z * sqrt((successes * (trials - successes) / trials if trials else 0) + _Z**2 / 4)
    return max(0, (centre - spread) / total), min(1, (centre + spread) / total)
