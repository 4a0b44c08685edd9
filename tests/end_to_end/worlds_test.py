"""Whether covtab finds the true totals of invented projects, in their checkout and without it.

To search for longer: WORLDS_SEED=7 WORLDS_EACH=60 python3 worlds_test.py PATH_TO_COVTAB
"""

import os
import random
import re
import shlex

from support import CommandTest, main, needs, totals_in
from worlds import CLEAR, DOUBTFUL, ROOTS, SUFFIXES, UNPLACED, World, platforms

SEED = os.environ.get("WORLDS_SEED", "1")
EACH = int(os.environ.get("WORLDS_EACH", len(SUFFIXES)))
# Outside a checkout, only the join of two roots shows that the folders of platforms are different.
REROOTABLE = [kind for kind in CLEAR if kind is not platforms]
ROOT_PATTERN = "|".join([r"/ci/job-\d+/app", *(re.escape(root) for root in ROOTS)])


def functions_and_lines(summary):
    return [int(cell or 0) for cell in totals_in(summary)[:4]]


class Worlds(CommandTest):
    def each_world(self, kinds, judge):
        """Lays out each world's reports in a folder of its own, and judges it."""
        top = self.folder
        for kind in kinds:
            for number in range(EACH):
                seed = f"{SEED} {kind.__name__} {number}"
                world = World(random.Random(seed), list(SUFFIXES)[number % len(SUFFIXES)])
                kind(world)
                self.folder = top / seed
                for path, text in world.reports.items():
                    self.write(path, text)
                with self.subTest(seed):
                    judge(kind, world)

    def check_out(self, world):
        files = [path for path in world.files if not path.startswith("/")]
        for path in files:
            self.write(path, f"{world.files[path].mark}\n")
        self.git("init", "--quiet", "--template=")
        self.git("add", "--force", *files)

    def summarise(self, world):
        """Gives the last command that ran, which is the summary unless a stage was refused."""
        stages = [f"stage-{number}.info" for number in range(len(world.stages))]
        for name, arguments in zip(stages, world.stages):
            ran = self.covtab("merge", "-o", name, *arguments, status=None)
            if ran.returncode != 0:
                return ran
        return self.covtab("summary", *(stages or sorted(world.reports)), status=None)

    def assert_right_or_refused(self, world, may_refuse):
        ran = self.summarise(world)
        if ran.returncode == 0:
            self.assertEqual(functions_and_lines(ran.stdout), world.totals())
            return
        self.assertTrue(may_refuse, ran.stderr)
        self.assertEqual((ran.returncode, ran.stdout), (2, ""))
        self.assertRegex(ran.stderr, "(--strip-prefix|--root-at-input).*--exact-paths")

    @needs("git")
    def test_the_checkout_makes_the_totals_right(self):
        def judge(kind, world):
            self.check_out(world)
            self.assert_right_or_refused(world, kind in UNPLACED)

        self.each_world(CLEAR + DOUBTFUL + UNPLACED, judge)

    def test_reports_alone_are_right_or_refused(self):
        def judge(kind, world):
            self.assert_right_or_refused(world, kind not in CLEAR or world.has_sibling_roots)

        self.each_world(CLEAR + DOUBTFUL + UNPLACED, judge)

    def test_the_options_that_a_refusal_names_join_the_roots(self):
        def judge(_, world):
            options = []
            for _ in world.reports:
                ran = self.covtab("summary", *options, *world.reports, status=None)
                if ran.returncode == 0:
                    break
                options += shlex.split(re.search("one project, add ([^;]*);", ran.stderr)[1])
            self.assertEqual(functions_and_lines(ran.stdout), world.totals(), options)

        self.each_world(REROOTABLE, judge)

    @needs("git")
    def test_the_order_of_inputs_and_the_threads_change_nothing(self):
        def judge(_, world):
            if world.random.random() < 0.5:
                self.check_out(world)
            reports = sorted(world.reports)
            first = self.covtab("merge", "-j1", *reports, status=None)
            world.random.shuffle(reports)
            second = self.covtab("merge", "-j4", *reports, status=None)
            self.assertEqual((first.returncode, first.stdout), (second.returncode, second.stdout))

        self.each_world(CLEAR + DOUBTFUL + UNPLACED, judge)

    @needs("git")
    def test_a_baseline_of_the_same_runs_in_another_root_shows_no_change(self):
        def judge(_, world):
            text = "".join(world.reports.values())
            self.write("old.info", re.sub(f"SF:({ROOT_PATTERN}|/repo)", "SF:/old/app", text))
            if world.has_sibling_roots or world.random.random() < 0.5:
                self.check_out(world)
            self.assertEqual(self.covtab("diff", "--no-header", "old.info", "shards").stdout, "")

        self.each_world(REROOTABLE, judge)


if __name__ == "__main__":
    main()
