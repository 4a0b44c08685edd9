#!/usr/bin/env python3
"""Time each reader through files, a folder and a pipe, on an input and on a tenth of it.

"One" is the largest file alone, and "pipe" that file through cat. "Threads" is how many times as
fast all cores read it as one does. "Growth" compares with a tenth as much distinct data.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import compare
import reports
from contest import add_workload_options

KINDS = ("tsv", "pipe", "pages", "distinct", "html", "info", *reports.FORMATS)
COLUMNS = ("MB", "files ms", "folder", "one MB", "one ms", "pipe", "threads", "growth", "memory")


def measure(line: str, folder: Path, runs: int) -> tuple[float, int]:
    """The best seconds, and the peak KiB."""
    times = []
    with tempfile.NamedTemporaryFile() as peak:
        timed = ["time", "-f", "%M", "-o", peak.name, "sh", "-c", line]
        for _ in range(runs):
            start = time.perf_counter()
            subprocess.run(
                timed, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True
            )
            times.append(time.perf_counter() - start)
        return min(times), int(peak.read())


def measure_kind(kind: str, args: argparse.Namespace) -> list[float]:
    prepare = reports.prepare if kind in reports.FORMATS else compare.prepare
    large, small = (prepare(kind, args.seed, args.scale / n, args.cache)[0] for n in (1, 10))
    files = sorted(path for path in (large / "in").rglob("*") if path.is_file())
    merge = f"'{args.covtab.resolve()}' merge --no-demangle"
    all_time, all_peak = measure(f"{merge} in/*", large, args.runs)
    small_time, small_peak = measure(f"{merge} in/*", small, args.runs)
    largest = max(files, key=lambda path: path.stat().st_size)
    folder, one, pipe, alone = (
        measure(line, large, args.runs)[0]
        for line in (
            f"{merge} in",
            f"{merge} '{largest}'",
            f"cat '{largest}' | {merge}",
            f"{merge} -j1 '{largest}'",
        )
    )
    size = sum(path.stat().st_size for path in files)
    return [
        *(size / 1e6, all_time * 1e3, folder / all_time),
        *(largest.stat().st_size / 1e6, one * 1e3, pipe / one, alone / one),
        *(all_time / small_time, all_peak / small_peak),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    add_workload_options(parser, seed=7)
    args = parser.parse_args()
    print(f"{'':10}" + "".join(f"{column:>9}" for column in COLUMNS))
    for kind in args.kinds:
        print(f"{kind:10}" + "".join(f"{n:9.1f}" for n in measure_kind(kind, args)), flush=True)


if __name__ == "__main__":
    main()
