#!/usr/bin/env python3
"""Time covtab against the fastest other tools on one workload, and check its answer.

The figure is the fastest peer's best wall time divided by covtab's: above 1, covtab is faster.
The floor is a tool that only counts the input's lines, on one core.
Exit status: 0 done, 1 a wrong answer or a figure under --require, 2 the comparison could not be
made. DuckDB is found through $DUCKDB or PATH. Peak memory needs GNU time; for a pipeline it is
that of the largest process.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import zlib
from itertools import pairwise
from pathlib import Path
from shlex import quote

from contest import CORES, GIVE_UP, Contender, Totals, counter_totals, hold, installed, judge, run
from contest import start_parser, stop, verify

HERE = Path(__file__).resolve().parent
KINDS = ("tsv", "pipe", "pages", "distinct", "readable", "small", "html", "info", "bigfile")
TRACEFILES = ("info", "bigfile")
READABLE_SHARE = 0.4  # of the names in `distinct`
GRCOV_KEEPS = ("functions_total", "functions_hit", "lines_total", "lines_hit", "lines_sum")

SORT = f"sort -t '\t' -k2,2nr -S 1G --parallel={CORES}"
AWK_END = r' END { for (k in s) printf "%s\t%.0f\n", k, s[k] }'
AWK_TSV = "NF == 2 && FNR > 5 { s[$1] += $2 }"
AWK_PIPE = r"/^\| / { k = substr($0, 3, length($0) - 4); getline; s[k] += $0; next }"
AWK_HTML = '/"coverFn"/ { k = substr($3, 1, length($3) - 3); getline; s[k] += $2 }'
PLAIN_CSV = "quote='', escape='', header=false, auto_detect=false, null_padding=true"


def prepare(kind: str, seed: int, scale: float, cache: Path) -> tuple[Path, Totals]:
    """The workload's folder, generated unless it is cached, and the right answer."""
    generator = HERE / "workload.py"
    if kind == "readable":
        kind, scale = "distinct", scale * READABLE_SHARE
    folder = cache / f"{kind}-{seed}-{scale:g}-{zlib.crc32(generator.read_bytes()):08x}"
    if not (folder / "expected.json").exists():  # written last, so it marks a whole workload
        shutil.rmtree(folder, ignore_errors=True)
        options = ["--seed", str(seed), "--scale", str(scale)]
        subprocess.run([sys.executable, generator, kind, folder, *options], check=True)
    return folder, json.loads((folder / "expected.json").read_text())


def sample_totals(files: list[str]) -> Totals:
    """The right answer for the samples, in which no function occurs twice."""
    text = b"\n".join(Path(file).read_bytes() for file in files)
    hits = [int(a or b) for a, b in re.findall(rb"(?m)^(\d+) \|$|\t(\d+)$", text)]
    hit = sum(map(bool, hits))
    return {"functions_total": len(hits), "functions_hit": hit, "hits_sum": sum(hits)}


def duckdb_script(duckdb: str, kind: str, files: list[str]) -> str:
    """A command that prints NAME<tab>HITS, summed by name and sorted."""
    name = "n"
    if kind == "pipe":  # lag() pairs the lines but uses one thread, so each core gets its own scan
        name = "n[2:-2]"
        rows = " UNION ALL ".join(
            f"SELECT lag(b) OVER () n, a h FROM read_csv({files[core::CORES]}, delim='|', skip=3, "
            f"{PLAIN_CSV}, columns={{a: 'BIGINT', b: 'VARCHAR', c: 'VARCHAR'}})"
            for core in range(min(CORES, len(files)))
        )
    elif kind == "pages":  # read_text is faster than read_csv on small files, and takes both forms
        rows = (
            r"SELECT split_part(r, E'\t', 1) n, "
            r"try_cast(rtrim(split_part(r, E'\t', 2), ' |') AS BIGINT) h FROM (SELECT unnest("
            r"string_split(replace(replace(content, E' |\n| ', E'\n'), E' |\n', E'\t'), E'\n')) r "
            "FROM read_text('in/*'))"
        )
    else:
        columns = "columns={n: 'VARCHAR', h: 'BIGINT'}"
        rows = rf"FROM read_csv('in/*', delim='\t', skip=5, {PLAIN_CSV}, {columns})"
    sums = f"SELECT n, sum(h)::BIGINT s FROM ({rows}) WHERE h IS NOT NULL GROUP BY n"
    query = (
        f"SET threads={CORES}; COPY (SELECT {name} AS name, s FROM ({sums}) ORDER BY s DESC, name) "
        r"TO '/dev/stdout' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false)"
    )
    return f"{quote(duckdb)} -init /dev/null -batch -c {quote(query)}"


def peers_for(kind: str, files: list[str], scratch: Path) -> list[Contender]:
    """The peers that do the same work as covtab, the fastest known one first."""

    def shell(name: str, script: str, *needs: str) -> Contender:
        return Contender(name, ["sh", "-c", script, "sh", *files], needs)

    def awk(program: str, separator: str = "\t") -> str:
        return f'mawk -F {quote(separator)} {quote(program + AWK_END)} "$@" | {SORT}'

    if kind in TRACEFILES:
        options = ["-t", "lcov", "--branch", "--no-demangle", "--threads", str(CORES)]
        return [Contender("grcov", ["grcov", *files, *options], ("grcov",))]
    if kind == "html":
        files = [file for file in files if file.endswith(".func.html")]  # one of each two twins
        return [shell("mawk|sort", awk(AWK_HTML, ">"), "mawk")]
    if kind == "small":
        script = awk(AWK_PIPE + AWK_TSV) + " | c++filt"
        return [shell("mawk|sort|c++filt", script, "mawk", "c++filt")]
    duckdb = os.environ.get("DUCKDB", "duckdb")
    by_duckdb = duckdb_script(duckdb, kind, files)
    by_awk = awk({"pipe": AWK_PIPE, "pages": AWK_PIPE + AWK_TSV}.get(kind, AWK_TSV))
    if kind == "readable":  # c++filt is faster on an @file than as a filter; one for each core
        demangle = (
            f" > {quote(str(scratch))}/rows && cd {quote(str(scratch))}"
            f" && split -n l/{CORES} rows part. && for p in part.*;"
            " do c++filt @$p | paste - - > done.$p & done; wait; cat done.*; rm rows part.* done.*"
        )
        return [
            shell("duckdb|c++filt", by_duckdb + demangle, duckdb, "c++filt"),
            shell("mawk|sort|c++filt", by_awk + demangle, "mawk", "c++filt"),
        ]
    both = [shell("duckdb", by_duckdb, duckdb), shell("mawk|sort", by_awk, "mawk")]
    return both[::-1] if kind == "pages" else both


def function_totals(rows: list[tuple[bytes, int]]) -> Totals:
    return {
        "functions_total": len(rows),
        "functions_hit": sum(hits > 0 for _, hits in rows),
        "hits_sum": sum(hits for _, hits in rows),
        "digest": sum(zlib.crc32(name) * (hits + 1) for name, hits in rows) % (1 << 53),
    }


def table_totals(text: bytes) -> Totals:
    rows = [(m[1], int(m[2])) for m in re.finditer(rb"(?m)^([^\t\n]+)\t(\d+)(?:\t.*)?$", text)]
    disorder = sum((-a[1], a[0]) > (-b[1], b[0]) for a, b in pairwise(rows))
    return function_totals(rows) | {"rows_out_of_order": disorder}


def tracefile_totals(text: bytes) -> Totals:
    rows = [(name, int(hits)) for hits, name in re.findall(rb"\nFNDA:(\d+),(.*)", text)]
    return function_totals(rows) | counter_totals(text)


def first_round(
    kind: str, covtab: Contender, peers: list[Contender], expected: Totals, scratch: Path
) -> bytes:
    """Run everything once and check the answers. Returns covtab's output."""
    totals = tracefile_totals if kind in TRACEFILES else table_totals
    if kind == "readable":
        del expected["digest"]  # that of the mangled names; c++filt's takes its place below
    for peer in peers:
        found = totals(run(peer, scratch))
        kept = GRCOV_KEEPS if peer.name == "grcov" else expected  # grcov drops most counts
        verify(peer.name, found, {key: expected[key] for key in kept})
        if kind == "readable":
            expected["digest"] = found["digest"]
    output = run(covtab, scratch)
    order = {} if kind in TRACEFILES else {"rows_out_of_order": 0}
    verify("covtab", totals(output), expected | order)
    return output


def enter_workload(kind: str, args: argparse.Namespace) -> tuple[list[str], list[str], Totals]:
    """Changes to its folder. Gives covtab's arguments, the files, and the right answer."""
    if kind == "small":
        os.chdir(HERE.parents[1] / "fixtures" / "samples")
        inputs = files = sorted(map(str, Path().glob("*.txt")))
        expected = sample_totals(files)
    else:
        folder, expected = prepare(kind, args.seed, args.scale, args.cache.resolve())
        os.chdir(folder)
        inputs = sorted(map(str, Path("in").iterdir()))
        files = sorted(str(path) for path in Path("in").rglob("*") if path.is_file())
    options = ["--format", "lcov"] if kind in TRACEFILES else ["--no-demangle"]
    options = [] if kind in ("readable", "small") else options
    return ["merge", *options, *inputs], files, expected


def compare(args: argparse.Namespace, program: str, scratch: Path) -> None:
    kind: str = args.kind
    arguments, files, expected = enter_workload(kind, args)
    covtab = Contender("covtab", [program, *arguments])
    floor = Contender("wc -l", ["wc", "-l", *files])
    if kind in ("pages", "html"):  # wc spends longer on starting each file than on reading it
        floor = Contender("grep -c ''", ["grep", "-c", "", *files])
    peers = installed(peers_for(kind, files, scratch), args.require is not None)
    size = sum(map(os.path.getsize, files))
    print(f"{kind}: {len(files)} files, {size / 1e6:.2f} MB, {CORES} cores", flush=True)

    run(floor, scratch)  # brings the files into the page cache
    answer = first_round(kind, covtab, peers, expected, scratch)
    for _ in range(args.runs * (30 if kind == "small" else 1) - 1):
        run(floor, scratch)
        for peer in peers:
            if peer is peers[0] or peer.best < GIVE_UP * min(other.best for other in peers):
                run(peer, scratch)
        if run(covtab, scratch) != answer:
            stop(1, "WRONG ANSWER from covtab: two runs gave different output")

    judge(kind, [covtab, *peers, floor], size, args.require)


def main() -> None:
    parser = start_parser(__doc__)
    parser.add_argument("kind", choices=KINDS)
    hold(compare, parser)


if __name__ == "__main__":
    main()
