#!/usr/bin/env python3
"""Time the same data as other tools and other people write it.

The workloads of compare.py and reports.py have one spelling each, and covtab is tuned to those.
Each row here is the time of another spelling, as a multiple of the plain one's. Its total is
checked too.
"""

import argparse
import base64
import gzip
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path

import compare
import reports
from contest import Contender, hold, run, start_parser, stop

Spelling = Callable[[str], str | bytes]
ROW = re.compile(r"^(\S+)\t(\d+)$", re.MULTILINE)


def table(heading: str, row: str) -> Spelling:
    return lambda text: heading + "".join(row.format(*cells) for cells in ROW.findall(text))


def replace(pattern: str, replacement: str) -> Spelling:
    return lambda text: re.sub(pattern, replacement, text, flags=re.MULTILINE)


def each_section(spell: Callable[[str], str]) -> Spelling:
    return lambda text: "end_of_record\n".join(map(spell, text.split("end_of_record\n")))


def with_checksums(section: str) -> str:
    source = "".join(re.findall(r"^SF:.*", section, re.MULTILINE))

    def add_checksum(record: re.Match[str]) -> str:
        digest = hashlib.md5((source + record[1]).encode()).digest()
        return f"{record[0]},{base64.b64encode(digest).decode().rstrip('=')}"

    return re.sub(r"^DA:(\d+),\d+$", add_checksum, section, flags=re.MULTILINE)


def as_lcov_2(section: str) -> str:
    calls = {name: hits for hits, name in re.findall(r"^FNDA:(\d+),(.*)", section, re.MULTILINE)}
    functions = "".join(
        f"FNL:{index},{line}\nFNA:{index},{calls.get(name, 0)},{name}\n"
        for index, (line, name) in enumerate(re.findall(r"^FN:(\d+),(.*)", section, re.MULTILINE))
    )
    return re.sub(r"^FN(DA)?:.*\n", "", section, flags=re.MULTILINE) + functions


def packed(text: str) -> bytes:
    return gzip.compress(text.encode(), 1)


def indented(text: str) -> str:
    return json.dumps(json.loads(text), indent=2)


def sort_attributes(text: str) -> str:
    def sort(tag: re.Match[str]) -> str:
        return "<line" + "".join(sorted(re.findall(r' \S+="[^"]*"', tag[0])))

    return re.sub(r'<line( \S+="[^"]*")+', sort, text)


MARKDOWN = "| Function Name | Hit count |\n| --- | --- |\n"
SPELLINGS: dict[str, dict[str, Spelling]] = {
    "tsv": {
        "tabs": table("Function Name\tHit count\n", "{}\t{}\n"),
        "bars, CR LF": table("|\r\nFunction Name  |\r\nHit count  |\r\n", "| {} |\r\n{} |\r\n"),
        "Markdown": table(MARKDOWN, "| {} | {} |\n"),
        "Markdown, links": table(MARKDOWN, "| [{}](a.cpp.gcov.html#12) | {} |\n"),
        "CSV, quoted": table('"Function Name","Hit count"\r\n', '"{}","{}"\r\n'),
        "columns of blanks": table("Function Name   Hit count\n", "{:<120}  {:>8}\n"),
        "a cell to a line": table("Function Name\nHit count\n", "{}\n{}\n"),
    },
    "info": {
        "plain": str,
        "CR LF": replace("\n", "\r\n"),
        "FNL and FNA": each_section(as_lcov_2),
        "exception branches": replace(r"^(BRDA:\d+),(\d+,[13],)", r"\1,e\2"),
        "named branches": replace(r"^(BRDA:\d+,\d+),(\d+,)", r"\1,jump to line \2"),
        "checksums": each_section(with_checksums),
        "relative paths": replace("^SF:/", "SF:"),
        "UTF-16": lambda text: text.encode("utf-16"),
        "gzip": packed,
    },
    "pages": {"plain": str, "gzip": packed},
    "cobertura": {
        "plain": str,
        "CR LF": replace("\n", "\r\n"),
        "on one line": replace("\n *", ""),
        "end tags": replace(r"(<line [^>]*) />", r"\1></line>"),
        "sorted attributes": sort_attributes,
    },
    "jacoco": {"plain": str, "indented": replace("><", ">\n      <")},
    "go": {"plain": str, "CR LF": replace("\n", "\r\n")},
    "istanbul": {
        "plain": str,
        "null columns": replace(r'"column":\d+}}', '"column":null}}'),
        "indented": indented,
    },
    "llvm-json": {"plain": str, "indented": indented},
}


def respell(files: list[Path], spell: Spelling, folder: Path) -> list[str]:
    for file in files:
        data = spell(file.read_text())
        (folder / file.name).write_bytes(data.encode() if isinstance(data, str) else data)
    return [str(folder / file.name) for file in files]


def time_spellings(args: argparse.Namespace, program: str, scratch: Path) -> None:
    print(f"{'':30}{'ms':>8}{'times':>8}")
    for kind, spellings in SPELLINGS.items():
        prepare = reports.prepare if kind in reports.FORMATS else compare.prepare
        folder = prepare(kind, args.seed, args.scale, args.cache)[0]
        files = sorted((folder / "in").iterdir())
        plain: tuple[float, bytes] | None = None
        for name, spell in spellings.items():
            inputs = respell(files, spell, scratch)
            covtab = Contender("covtab", [program, "summary", "--no-demangle", *inputs])
            totals = [run(covtab, scratch).splitlines()[-1] for _ in range(args.runs)]
            plain = plain or (covtab.best, totals[0])
            if set(totals) != {plain[1]}:
                stop(1, f"WRONG ANSWER from covtab for {name}: {totals[0]!r}, not {plain[1]!r}")
            figures = f"{covtab.best * 1e3:8.1f}{covtab.best / plain[0]:8.1f}"
            print(f"{kind:10}{name:20}{figures}", flush=True)


if __name__ == "__main__":
    parser = start_parser(__doc__)
    parser.set_defaults(seed=7, scale=0.1)
    hold(time_spellings, parser)
