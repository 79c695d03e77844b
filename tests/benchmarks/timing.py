import time


def timed(call, *arguments, **options):
    """The result, and the milliseconds that it took."""
    began = time.perf_counter()
    result = call(*arguments, **options)
    return result, 1000 * (time.perf_counter() - began)


def percentile(times, share):
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]


def spread(times):
    shares = {"median": 0.5, "90%": 0.9, "95%": 0.95, "99%": 0.99, "worst": 1}
    return (
        f"n={len(times):<6}" + "  ".join(f"{name} {percentile(times, at):.1f}" for name, at in shares.items()) + " ms"
    )


def wait_until_idle(site):
    """A new site first grades deals for its pool."""
    used = -1
    while site.cpu_seconds() - used > 0.1:
        used = site.cpu_seconds()
        time.sleep(2)
