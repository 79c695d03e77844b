"""The solver beside the C baseline, on one core each, start-up aside."""

import argparse
import resource
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from games.engine.cards import NAMES
from games.engine.deals import deal
from games.engine.rules import rules_for
from games.engine.solver.batch import BUDGET
from games.engine.solver.precompile import precompile
from games.engine.solver.solve import solve
from tests.benchmarks.timing import timed

BASELINE = Path(__file__).with_name("baselines") / "solver.c"


def run_baseline(numbers):
    deals = "".join(f"{n} {' '.join(NAMES[card] for card in b''.join(deal(n).columns))}\n" for n in numbers)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", "-o", f"{folder}/solver", BASELINE], check=True)
        command = [f"{folder}/solver", "best", "kings", "10000000"]
        rows = [row.split() for row in subprocess.check_output(command, input=deals, text=True).splitlines()]
    return {int(row[0]): row[1].replace("won", "winnable") for row in rows}, [float(row[3]) for row in rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=600_001)
    parser.add_argument("--count", type=int, default=5000)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.count)
    precompile()
    timings = {n: timed(solve, rules_for("alaska", "classic"), deal(n), BUDGET) for n in numbers}
    ours, times = {n: found for n, (found, _) in timings.items()}, [took for _, took in timings.values()]
    theirs, their_times = run_baseline(numbers)
    seconds, their_seconds = sum(times) / 1000, sum(their_times) / 1000
    ratios = [sum(their_times[at : at + 1000]) / sum(times[at : at + 1000]) for at in range(0, len(times), 1000)]
    clashes = [n for n in numbers if {ours[n].verdict, theirs[n]} == {"winnable", "lost"}]
    print(f"ours     {seconds:6.1f} s  {dict(Counter(solution.verdict for solution in ours.values()))}")
    print(f"baseline {their_seconds:6.1f} s  {dict(Counter(theirs.values()))}")
    print(f"{their_seconds / seconds:.1f} times as fast; contradictions: {clashes}")
    print("for each thousand:", *(f"{ratio:.1f}" for ratio in ratios))
    print(f"the median deal: ours {median(times):.2f} ms, baseline {median(their_times):.2f} ms")
    print(f"median line {median(len(solution.line) for solution in ours.values() if solution.line)} moves")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
