#!/usr/bin/env python3
"""Time every command and format on one workload, beside a plain merge of the same inputs.

Unlike compare.py it leaves demangling on. Each figure is the best of a few runs.
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

from compare import prepare
from contest import add_workload_options

EXCLUDES = " ".join(f"--exclude '*/none{number}/*'" for number in range(100))
FUNCTION_EXCLUDES = " ".join(f"--exclude-function '*::none{number}*'" for number in range(10))
GATES = "--fail-under-functions 99 --fail-under-file-functions 90 --require '*::add*'"
COMMON_FORMATS = ("table", "csv", "json", "markdown")


def command_lines(last: str) -> dict[str, str]:
    """By title. Each is run in the folder that holds in/; `last` is its last file."""
    reports = [
        "merge",
        *(f"merge --format {name}" for name in (*COMMON_FORMATS, "lcov", "cobertura", "html")),
        *(f"merge {option}" for option in ("--fold", "--top 10", "--sort name", "--keep-going")),
        *(f"summary --by {name}" for name in ("source", "dir", "input", "scope")),
        *(f"summary --format {name}" for name in (*COMMON_FORMATS, "badge")),
    ]
    lines = {report: f"covtab {report} in/*" for report in reports}
    for name in ("tsv", *COMMON_FORMATS, "github", "junit"):
        lines[f"check --format {name}"] = f"covtab check --format {name} {GATES} in/*"
    for name in ("tsv", *COMMON_FORMATS):
        lines[f"diff --format {name}"] = f"covtab diff --all --format {name} others {last}"
    return lines | {
        "diff --by source": f"covtab diff --by source others {last}",
        "check --baseline": f"covtab check --baseline others {last}",
        "merge, 100 --exclude": f"covtab merge {EXCLUDES} in/*",
        "merge, 10 --exclude-function": f"covtab merge {FUNCTION_EXCLUDES} in/*",
        "merge, a folder": "covtab merge in",
        "merge, a pipe": "find in/ -type f -exec cat {} + | covtab merge",
    }


def best_time(line: str, scratch: Path, runs: int) -> tuple[float, int]:
    """The seconds, and the bytes written."""
    times = []
    for _ in range(runs):
        output = scratch / "output"
        output.unlink(missing_ok=True)
        with output.open("wb") as out:
            start = time.perf_counter()
            ran = subprocess.run(line, shell=True, cwd=scratch, stdout=out, stderr=subprocess.PIPE)
            times.append(time.perf_counter() - start)
        if ran.returncode > 1:
            raise SystemExit(f"{line}\n{ran.stderr.decode(errors='replace')}")
    return min(times), output.stat().st_size


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("kind", choices=("tsv", "pipe", "pages", "distinct", "info"))
    add_workload_options(parser)
    args = parser.parse_args()
    os.environ["PATH"] = f"{args.covtab.resolve().parent}{os.pathsep}{os.environ['PATH']}"
    inputs = prepare(args.kind, args.seed, args.scale, args.cache)[0] / "in"

    with tempfile.TemporaryDirectory(prefix="covtab-matrix-") as folder:
        scratch = Path(folder)
        (scratch / "in").symlink_to(inputs)
        (scratch / "others").mkdir()
        *others, last = sorted(inputs.iterdir())
        for path in others:
            (scratch / "others" / path.name).symlink_to(path)
        print(f"{'':32}{'ms':>8}{'/merge':>8}{'MB out':>8}")
        plain = 0.0
        for title, line in command_lines(f"in/{last.name}").items():
            seconds, size = best_time(line, scratch, args.runs)
            plain = plain or seconds
            print(f"{title:32}{seconds * 1e3:8.1f}{seconds / plain:8.2f}{size / 1e6:8.1f}")


if __name__ == "__main__":
    main()
