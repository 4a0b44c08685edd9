"""The shape of the source tree, as docs/architecture.md draws it."""

import re
import unittest
from collections import Counter
from itertools import takewhile

from support import ROOT, main

DRAWING = re.findall(r"(?m)^src/(\w+)/ .*?(?:-> (.*))?$",
                     (ROOT / "docs/architecture.md").read_text())
MAY_INCLUDE = {folder: arrow.split() for folder, arrow in DRAWING}
MAY_INCLUDE["api"] = list(takewhile(lambda folder: folder != "api", MAY_INCLUDE))
ISO_HEADERS = "assert errno limits stdarg stdatomic stdbool stddef stdint stdio stdlib string"
SOURCES = {path.relative_to(ROOT / "src"): path.read_text() for path in ROOT.glob("src/**/*.[ch]")}


class Layers(unittest.TestCase):
    maxDiff = None

    def test_includes_run_one_way(self):
        self.assertEqual({path.name for path in ROOT.glob("src/*")}, set(MAY_INCLUDE))
        for path, text in SOURCES.items():
            allowed = {path.parts[0], "base", "covtab", *MAY_INCLUDE[path.parts[0]]}
            with self.subTest(str(path)):
                self.assertLessEqual(set(re.findall(r'#include "([^/"]*)', text)), allowed)

    def test_only_the_platform_layer_goes_beyond_iso_c(self):
        allowed = {*ISO_HEADERS.split(), "emmintrin", "immintrin", "arm_neon"}
        for path, text in SOURCES.items():
            if path.parts[0] != "platform":
                with self.subTest(str(path)):
                    self.assertLessEqual(set(re.findall(r"#include <(.*)\.h>", text)), allowed)

    def test_the_library_never_prints_or_exits(self):
        for path, text in SOURCES.items():
            if path.parts[0] != "cli":
                with self.subTest(str(path)):
                    self.assertNotRegex(text, r"\b(f?printf|f?puts|fwrite|exit|abort)\(")

    def test_each_function_that_a_header_offers_is_used(self):
        mentions = Counter(re.findall(r"\w+", "\n".join(SOURCES.values())))
        unused = []
        for path, text in SOURCES.items():
            declared = re.findall(r"^(?!typedef)[a-z][^(\n;=]*[ *](\w+)\(", text, re.MULTILINE)
            for name in declared if path.suffix == ".h" else []:
                is_inline = re.search(rf"static inline[^;{{]*\b{name}\(", text)
                if mentions[name] <= (1 if is_inline else 2):
                    unused.append(f"{name} in {path}")
        self.assertEqual(unused, [])


if __name__ == "__main__":
    main()
