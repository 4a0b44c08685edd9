"""How the project on disk places paths, with git and without it."""

import os
import shutil

from support import ENVIRONMENT, CommandTest, main, needs

IO, OTHER = ("load", "save"), ("get", "put")


def section(path, names=IO):
    """The first function was called once, and the others never."""
    records = (f"FN:{7 * i + 2},{name}\nFNDA:{int(i == 0)},{name}\nDA:{7 * i + 2},{int(i == 0)}\n"
               for i, name in enumerate(names))
    return f"SF:{path}\n{''.join(records)}DA:99,0\nend_of_record\n"


def jacoco(name):
    return (f'<report name="r"><package name="shop"><class name="shop/{name}" '
            f'sourcefilename="{name}.java"><method name="run" desc="()V" line="2">'
            '<counter type="METHOD" missed="0" covered="1"/></method></class>'
            f'<sourcefile name="{name}.java"><line nr="2" mi="0" ci="1" mb="0" cb="0"/>'
            "</sourcefile></package></report>")


class CheckoutTest(CommandTest):
    def report(self, name, *paths, names=IO):
        self.write(name, "".join(section(path, names) for path in paths))

    def add_files(self, *paths):
        for path in paths:
            self.write(path, f"/* {path} */\n")

    def called(self, *arguments, **options):
        """Each source, with the hits of its called functions."""
        ran = self.covtab("merge", "--no-header", "--covered", *arguments, **options)
        hits = {}
        for _, count, source in (line.split("\t") for line in ran.stdout.splitlines()):
            hits[source] = hits.get(source, 0) + int(count)
        return hits

    def assert_refused(self, pattern, *inputs, **options):
        self.assertRegex(self.covtab("summary", *inputs, status=2, **options).stderr, pattern)


class EitherWay:
    """What holds whether git lists the files or they are only on disk."""

    def test_sibling_roots_join_under_the_root_with_most_files(self):
        self.check_out("src/io.c", "src/net.c")
        self.report("a.info", "/ci/1/src/io.c", "/ci/1/build/made.c")
        self.report("b.info", "/ci/2/src/io.c", "/ci/2/src/net.c", "/ci/2/build/made.c")
        self.assertEqual(self.called("a.info", "b.info"),
                         {"/ci/2/src/io.c": 2, "/ci/2/src/net.c": 1, "/ci/2/build/made.c": 2})

    def test_the_checkouts_own_root_is_shown_if_an_input_has_it(self):
        self.check_out("src/io.c")
        self.report("a.info", "/a/src/io.c")
        self.report("b.info", f"{self.folder}/src/io.c")
        self.assertEqual(self.called("a.info", "b.info"), {f"{self.folder}/src/io.c": 2})

    def test_source_root_names_the_checkout_and_shows_paths_from_its_top(self):
        self.check_out("client/io.c", "server/io.c")
        self.report("out/a.info", "/r/client/io.c")
        self.report("out/b.info", "/r/server/io.c")
        self.assertEqual(self.called("--source-root", self.folder, self.folder / "out", cwd="/"),
                         {"client/io.c": 1, "server/io.c": 1})
        self.assert_refused("'out/a.info' is no folder", "--source-root", "out/a.info", "out")

    def test_exact_paths_joins_nothing_also_from_the_top(self):
        self.check_out("src/io.c", "src/net.c")
        self.report("a.info", "/a/src/io.c", "/a/src/net.c")
        self.report("b.info", "/b/src/io.c")
        self.assertEqual(self.called("--exact-paths", "--source-root", ".", "a.info", "b.info"),
                         {"/a/src/io.c": 1, "/b/src/io.c": 1, "src/net.c": 1})

    def test_relative_paths_start_at_the_nearest_folder_that_has_them(self):
        self.check_out("a/src/io.c", "b/src/io.c", "src/io.c")
        self.report("a/coverage/unit/lcov.info", "src/io.c")
        self.report("b/lcov.info", "src/io.c")
        self.assertEqual(self.called("a", "b"), {"a/src/io.c": 1, "b/src/io.c": 1})
        self.assertEqual(self.called("a"), {"src/io.c": 1})
        self.assertEqual(self.called("--exact-paths", "a", "b"), {"src/io.c": 2})

    def test_a_path_that_climbs_meets_the_one_written_in_full(self):
        self.check_out("src/io.c")
        outside = f"{self.folder.parent}/made.c"
        self.report("a.info", "src/io.c", "../made.c")
        self.report("b.info", "../../src/io.c", outside)
        self.assertEqual(sorted(self.called("a.info", "b.info").values()), [2, 2])

    def test_links_to_a_file_and_to_its_folder_are_that_file(self):
        (self.folder / "alias").symlink_to("src")
        (self.folder / "io.c").symlink_to("src/io.c")
        (self.folder / "broken.c").symlink_to("nowhere")
        self.check_out("src/io.c")
        self.report("a.info", "src/io.c", "alias/io.c", "io.c")
        self.assertEqual(self.called("a.info"), {"src/io.c": 3})

    def test_the_only_spelling_in_the_checkout_takes_the_others(self):
        self.check_out("src/io.c", "src/net.c", "lib/a.c", "lib/A.c")
        self.report("a.info", "src/io.c", "lib/a.c", "lib/A.c")
        self.report("b.info", "SRC/io.c", "src/net.c", names=OTHER)
        self.assertEqual(self.called("a.info", "b.info"),
                         {"src/io.c": 2, "src/net.c": 1, "lib/a.c": 1, "lib/A.c": 1})

    def test_another_projects_checkout_is_refused(self):
        self.check_out("src/io.c")
        self.report("a.info", "/a/src/io.c")
        self.report("b.info", "/b/src/io.c", names=OTHER)
        self.assert_refused("another project's checkout.*--strip-prefix /a --strip-prefix /b;",
                            "a.info", "b.info")

    def test_a_library_with_a_file_of_the_projects_name_is_no_further_root(self):
        self.check_out("src/io.c", "src/net.c")
        self.write("a.info", section("/r/src/io.c") + section("/r/src/net.c")
                   + section("/opt/lib/src/io.c", OTHER))
        self.assertEqual(self.called("a.info"),
                         {"/r/src/io.c": 1, "/r/src/net.c": 1, "/opt/lib/src/io.c": 1})

    def test_a_report_without_a_place_must_not_differ_from_the_file_that_it_joins(self):
        self.check_out("a/src/io.c", "a/src/net.c", "b/src/io.c")
        self.report("a/lcov.info", "src/io.c", "src/net.c")
        self.report("same.info", "src/io.c")
        self.report("other.info", "src/io.c", names=OTHER)
        self.assertEqual(self.called("a", "same.info"), {"src/io.c": 2, "src/net.c": 1})
        self.assert_refused("src/io.c may be one file or two", "a", "other.info")

    def test_a_report_that_may_be_of_either_package_is_refused(self):
        self.check_out("a/io.c", "b/io.c")
        self.report("a/lcov.info", "io.c")
        self.report("b/lcov.info", "io.c")
        self.report("relative.info", "io.c")
        self.report("absolute.info", "/opt/io.c")
        self.assert_refused("starts in . for one input and in an unknown folder.*--root-at-input",
                            "a", "b", "relative.info")
        self.assert_refused("io.c and /opt/io.c may be one file", "a", "b", "absolute.info")

    def test_globs_also_run_from_the_top(self):
        self.check_out("src/io.c", "tests/net.c")
        self.report("a.info", "/r/src/io.c", "/r/tests/net.c")
        self.assertEqual(self.called("--exclude", "tests/*", "a.info"), {"/r/src/io.c": 1})
        self.assertEqual(self.called("--include", "./tests/*", "a.info"), {"/r/tests/net.c": 1})

    def test_a_baseline_is_placed_like_the_current_side(self):
        self.check_out("a/src/io.c", "b/src/io.c")
        self.report("a/lcov.info", "src/io.c")
        self.report("b/lcov.info", "src/io.c")
        self.report("old.info", "/old/a/src/io.c", "/old/b/src/io.c")
        self.assertEqual(self.covtab("diff", "--no-header", "old.info", ".").stdout, "")


class WithoutGit(EitherWay, CheckoutTest):
    check_out = CheckoutTest.add_files

    def test_shards_that_come_with_equal_sources_are_one_project(self):
        for shard, end in ("1", "\n"), ("2", "\r\n"), ("3", "other\n"):
            self.write(f"{shard}/src/io.c", f"int io;{end}")
            self.report(f"{shard}/lcov.info", "src/io.c")
        self.assertEqual(self.called("1", "2"), {"src/io.c": 2})
        self.assertEqual(self.called("1", "2", "3"), {"1/src/io.c": 2, "3/src/io.c": 1})

    def test_a_file_in_another_checkout_is_none(self):
        self.add_files("src/io.c", "other/src/io.c", "other/.git")
        self.report("a.info", "/ci/1/src/io.c")
        self.report("b.info", "/ci/2/other/src/io.c")
        self.assertEqual(self.called("a.info", "b.info"), {"/ci/1/src/io.c": 2})

    def test_equal_jacoco_paths_that_are_two_files_are_refused(self):
        for module in "ab":
            self.add_files(f"{module}/src/main/java/shop/Cart.java")
            self.write(f"{module}/target/unit.xml", jacoco("Cart"))
        self.assert_refused("is a/src/main/java/shop/Cart.java for one input and b/src", "a", "b")

    def test_two_trees_on_disk_are_the_two_sides_of_a_diff(self):
        for tree in "old", "new":
            self.add_files(f"{tree}/src/io.c")
            self.report(f"{tree}/lcov.info", "src/io.c")
        self.assertEqual(self.covtab("diff", "--no-header", "old", "new").stdout, "")


@needs("git")
class WithGit(EitherWay, CheckoutTest):
    def git(self, *arguments, folder="."):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        self.run_program("git", "-C", folder, *identity, *arguments)

    def check_out(self, *paths):
        self.add_files(*paths)
        self.git("init", "--quiet", "--template=")
        self.git("add", "--all")

    def test_the_checkout_is_found_from_a_folder_below_its_top(self):
        self.check_out("client/io.c", "server/io.c")
        self.report("a.info", "/r/client/io.c")
        self.report("b.info", "/r/server/io.c")
        self.assertEqual(self.called("../a.info", "../b.info", cwd=self.folder / "client"),
                         {"/r/client/io.c": 1, "/r/server/io.c": 1})

    def test_a_downloaded_report_starts_where_most_of_its_paths_are_files(self):
        self.check_out("a/src/io.c", "a/src/a.c", "b/src/io.c", "b/src/b.c")
        self.report("out/1.info", "src/io.c", "src/a.c")
        self.report("out/2.info", "src/io.c", "src/b.c")
        self.assertEqual(self.called("out"),
                         {"a/src/io.c": 1, "a/src/a.c": 1, "b/src/io.c": 1, "b/src/b.c": 1})

    def test_a_merge_of_packages_follows_the_files_of_their_own_reports(self):
        self.check_out("a/src/a.c", "a/src/c.c", "b/src/b.c")
        self.report("all.info", "src/a.c", "src/c.c", "src/b.c")
        self.report("b/lcov.info", "src/b.c")
        self.assertEqual(self.called("all.info", "b"), {"src/a.c": 1, "src/b.c": 2, "src/c.c": 1})

    def test_a_jacoco_path_is_the_file_nearest_to_its_report(self):
        self.check_out(*(f"{module}/src/main/java/shop/Cart.java" for module in "ab"))
        for name in "a/target/unit.xml", "a/target/slow.xml", "b/target/unit.xml":
            self.write(name, jacoco("Cart"))
        self.assertEqual(self.called("a/target/unit.xml", "a/target/slow.xml", "b"),
                         {"a/src/main/java/shop/Cart.java": 2, "b/src/main/java/shop/Cart.java": 1})

    def test_a_submodules_files_count(self):
        self.add_files("zip/x/io.c", "zip/y/io.c")
        for command in ["init", "--quiet"], ["add", "."], ["commit", "--quiet", "-m", "Add zip"]:
            self.git(*command, folder="zip")
        self.git("init", "--quiet", "--template=")
        self.git("submodule", "--quiet", "add", "./zip", "zip")
        self.check_out("main.c")
        self.report("a.info", "/ci/1/zip/x/io.c", "/ci/1/zip/y/io.c")
        self.report("b.info", "/ci/2/zip/y/io.c")
        self.assertEqual(self.called("a.info", "b.info"),
                         {"/ci/1/zip/x/io.c": 1, "/ci/1/zip/y/io.c": 2})

    def test_untracked_copies_that_nothing_places_are_refused(self):
        self.check_out("src/shop/io.c", "tests/net.c")
        self.report("a.info", "/r/tests/net.c", "/r/.tox/1/shop/io.c")
        self.report("b.info", "/r/tests/net.c", "/r/.tox/2/shop/io.c")
        self.assert_refused("not track both.* --strip-prefix /r/.tox/1 ", "a.info", "b.info")

    def test_the_disk_serves_where_git_is_missing(self):
        self.check_out("src/io.c")
        self.report("a.info", "/ci/1/src/io.c", "/ci/2/src/io.c")
        self.write("bin/none", "")
        (self.folder / "bin/env").symlink_to(shutil.which("env"))
        without_git = {**ENVIRONMENT, "PATH": str(self.folder / "bin")}
        self.assertEqual(self.called("a.info", env=without_git), {"/ci/1/src/io.c": 2})

    def test_git_is_not_run_while_no_two_paths_might_be_one_file(self):
        self.check_out("src/io.c")
        self.write("bin/git", f"#!/bin/sh\n: >'{self.folder}/asked'\n").chmod(0o755)
        spied = {**ENVIRONMENT, "PATH": f"{self.folder / 'bin'}{os.pathsep}{os.defpath}"}
        self.report("a.info", "/r/src/io.c", "/r/src/net.c")
        self.report("b.info", "/s/src/io.c")
        self.called("a.info", "a.info", env=spied)
        self.assertFalse((self.folder / "asked").exists())
        self.called("a.info", "b.info", env=spied)
        self.assertTrue((self.folder / "asked").exists())


if __name__ == "__main__":
    main()
