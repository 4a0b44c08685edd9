#!/usr/bin/env python3
"""Time what reads code or a patch, beside a plain merge of the `info` workload.

Source files are made to fit its lines. Each figure is a best time divided by the merge's.

With --tracefile, run in a git checkout: compares `show` with diff-cover, in answer and in time.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from against import seconds_of
from compare import enter_workload
from workload import VERBS, WORDS

PATCHED_LINES, HUNK = 100_000, 20
COMMANDS = [
    "merge",
    "show",
    "show --format table --width 120 --color always",
    "show --format github",
    "show --format markdown",
    "merge --markers",
    "merge --patch change.diff",
]


def last_lines(inputs: Path) -> dict[str, int]:
    """The last measured line of each source, by its path from the project's top."""
    lasts: dict[str, int] = {}
    for shard in sorted(inputs.iterdir()):
        for section in shard.read_text().split("SF:/build/project/")[1:]:
            path, last = section.partition("\n")[0], section.rpartition("\nDA:")[2]
            lasts[path] = max(lasts.get(path, 0), int(last.partition(",")[0] if "," in last else 0))
    return lasts


def write_project(inputs: Path, top: Path) -> None:
    """Every tenth source has a marker, and the patch has hunks all over the first ones."""
    rng, patch, patched = Random(1), [], 0
    statements = [
        f"{'    ' * rng.randint(1, 4)}{rng.choice(WORDS)} = {rng.choice(VERBS)}{rng.choice(WORDS)}"
        f"({', '.join(rng.sample(WORDS, rng.randint(0, 4)))});\n"
        for _ in range(4096)
    ]
    for index, (path, last) in enumerate(sorted(last_lines(inputs).items())):
        lines = rng.choices(statements, k=last + 2)
        if index % 10 == 0:
            lines[last - 1] = "    abort(); // LCOV_EXCL_LINE\n"
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text("".join(lines))
        starts = range(0, len(lines) - HUNK, 5 * HUNK)[: (PATCHED_LINES - patched) // HUNK]
        patch += [f"--- a/{path}\n+++ b/{path}\n"] if starts else []
        for done, start in enumerate(starts):
            patch.append(f"@@ -{start - done * HUNK},0 +{start + 1},{HUNK} @@\n")
            patch += ["+" + line for line in lines[start : start + HUNK]]
        patched += HUNK * len(starts)
    (top / "change.diff").write_text("".join(patch))
    subprocess.run("git init -q && git add lib", shell=True, cwd=top, check=True)


def lines_of_covtab(command: list[str]) -> dict[tuple[str, int], bool]:
    """Whether each changed line was missed."""
    rows = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    cells = (row.split("\t") for row in rows.split("\n") if row)
    return {(source, int(line)): status == "missed" for source, line, status, *_ in cells}


def lines_of_diff_cover(command: list[str], report: Path) -> dict[tuple[str, int], bool]:
    subprocess.run([*command, "--json-report", str(report)], check=True)
    return {
        (source, line): kind == "violation_lines"
        for source, facts in json.loads(report.read_text())["src_stats"].items()
        for kind in ("covered_lines", "violation_lines")
        for line in facts[kind]
    }


def compare_once(ours: list[str], theirs: list[str], args: argparse.Namespace) -> bool:
    """diff-cover ignores a file that the tracefile lacks, so its lines are only counted."""
    measured = {row[3:] for row in args.tracefile.read_text().splitlines() if row[:3] == "SF:"}
    found = lines_of_covtab(ours)
    lines = {place: missed for place, missed in found.items() if place[0] in measured}
    differing = lines.items() ^ lines_of_diff_cover(theirs, args.cache / "cover.json").items()
    rounds = [(seconds_of(ours)[0], seconds_of(theirs)[0]) for _ in range(args.runs)]
    own, other = (min(times) for times in zip(*rounds))
    print(f"{len(lines):7}{sum(lines.values()):7}{len(differing):7}", end="")
    print(f"{len(found) - len(lines):8}{own * 1e3:11.1f}{other * 1e3:11.1f}{other / own:7.1f}")
    return not differing


def compare_with_diff_cover(covtab: str, args: argparse.Namespace) -> bool:
    """Each tool asks git itself, and then each is given the diff."""
    print(f"{'':20}{'lines':>7}{'missed':>7}{'differ':>7}{'ignored':>8}", end="")
    print(f"{'covtab ms':>11}{'diff-cover':>11}{'ratio':>7}")
    args.cache.mkdir(exist_ok=True)
    patch = args.cache / "since.diff"
    ours = [covtab, "show", "--all", "--no-header", str(args.tracefile)]
    theirs = ["diff-cover", "--quiet", str(args.tracefile)]
    are_equal = True
    for since in args.since:
        patch.write_bytes(subprocess.check_output(["git", "diff", "-U0", f"{since}...HEAD"]))
        for own, other, value in (
            ("--since", "--compare-branch", since),
            ("--patch", "--diff-file", str(patch)),
        ):
            print(f"{own} {since:12}", end="")
            are_equal &= compare_once([*ours, own, value], [*theirs, other, value], args)
    return are_equal


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "covtab-bench"))
    parser.add_argument("--tracefile", type=Path, help="of HEAD, with paths from the top")
    parser.add_argument("--since", nargs="+", default=["HEAD~1", "HEAD~5", "HEAD~20"])
    args = parser.parse_args()
    covtab, args.cache = str(args.covtab.resolve()), args.cache.resolve()
    if args.tracefile:
        sys.exit(not compare_with_diff_cover(covtab, args))
    enter_workload("info", args)
    inputs = Path("in").resolve()
    top = args.cache / f"project-{args.seed}-{args.scale}"
    if not (top / ".git").exists():
        write_project(inputs, top)
    os.chdir(top)

    commands = [[covtab, *command.split(), str(inputs)] for command in COMMANDS]
    rounds = [[seconds_of(command)[0] for command in commands] for _ in range(args.runs)]
    bests = [min(times) for times in zip(*rounds)]
    print(f"{'':48}{'ms':>8}{'ratio':>7}{'MB out':>8}")
    for name, command, best in zip(COMMANDS, commands, bests):
        written = len(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        print(f"{name:48}{best * 1e3:8.1f}{best / bests[0]:7.2f}{written / 1e6:8.1f}")


if __name__ == "__main__":
    main()
