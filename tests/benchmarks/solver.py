"""The solver beside the C baseline, on one core each, start-up aside."""

import argparse
import resource
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

from games.engine.cards import NAMES
from games.engine.deals import deal
from games.engine.rules import rules_for
from games.engine.solver.batch import solve_deals
from games.engine.solver.warm import warm

BASELINE = Path(__file__).with_name("baselines") / "solver.c"


def run_baseline(numbers):
    deals = "".join(f"{n} {' '.join(NAMES[card] for card in b''.join(deal(n).columns))}\n" for n in numbers)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["cc", "-O2", "-o", f"{folder}/solver", BASELINE], check=True)
        command = [f"{folder}/solver", "best", "kings", "10000000"]
        rows = [row.split() for row in subprocess.check_output(command, input=deals, text=True).splitlines()]
    return {int(row[0]): row[1].replace("won", "winnable") for row in rows}, sum(float(row[3]) for row in rows) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1)
    parser.add_argument("--count", type=int, default=1000)
    options = parser.parse_args()
    numbers = range(options.first, options.first + options.count)
    warm()
    began = time.perf_counter()
    ours = dict(solve_deals(rules_for("alaska", "classic"), numbers, jobs=1))
    seconds = time.perf_counter() - began
    theirs, their_seconds = run_baseline(numbers)
    clashes = [n for n in numbers if {ours[n].verdict, theirs[n]} == {"winnable", "lost"}]
    print(f"ours     {seconds:6.1f} s  {dict(Counter(solution.verdict for solution in ours.values()))}")
    print(f"baseline {their_seconds:6.1f} s  {dict(Counter(theirs.values()))}")
    print(f"{their_seconds / seconds:.1f} times as fast; contradictions: {clashes}")
    print(f"median line {median(len(solution.line) for solution in ours.values() if solution.line)} moves")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
