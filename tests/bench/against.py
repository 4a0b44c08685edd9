#!/usr/bin/env python3
"""Time two builds of covtab in turn on the workloads of compare.py.

The figures are the old build's best time divided by the new one's: above 1, the new one is faster.
"""

import argparse
import resource
import subprocess
import time
from pathlib import Path

from compare import KINDS, enter_workload
from contest import add_workload_options


def seconds_of(command: list[str]) -> tuple[float, float]:
    """On the wall and on the processors."""

    def processors() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    start = time.perf_counter(), processors()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start[0], processors() - start[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    add_workload_options(parser)
    args = parser.parse_args()
    programs = [str(args.old.resolve()), str(args.new.resolve())]
    args.cache = args.cache.resolve()

    print(f"{'':10}{'old ms':>9}{'new ms':>9}{'wall':>7}{'CPU':>7}")
    for kind in args.kinds:
        arguments = enter_workload(kind, args)[0]
        rounds = [
            [seconds_of([program, *arguments]) for program in programs]
            for _ in range(args.runs * (20 if kind == "small" else 1))
        ]
        old, new = ([min(clock) for clock in zip(*times)] for times in zip(*rounds))
        ratios = f"{old[0] / new[0]:7.2f}{old[1] / new[1]:7.2f}"
        print(f"{kind:10}{old[0] * 1e3:9.1f}{new[0] * 1e3:9.1f}{ratios}", flush=True)


if __name__ == "__main__":
    main()
