#include "support/scenario.h"

#define IO(root) SECTION(root "io.c", FUNCTION(2, 1, "load") FUNCTION(9, 0, "save"))
#define ONLY(path, name) SECTION(path, FUNCTION(2, 1, name))
#define LINES(path) SECTION(path, "DA:1,1\nDA:2,0\n")
#define CALLED "merge --no-header --covered --sort source "

TEST(roots_of_one_project_take_the_one_that_sorts_first)
{
    CHECK_SCENARIOS(
        {{{"a", IO("/home/ci/app/")}, {"b", IO("/Users/ci/app/")}, {"c", IO("D:\\ci\\app\\")}},
         CALLED "a b c",
         GIVES_AND_SAYS("load\t3\t/Users/ci/app/io.c\n", "and 1 more root")},
        {{{"a", IO("/ci/src/") ONLY("/usr/x.h", "x")}, {"b", IO("src/") ONLY("/usr/x.h", "x")}},
         CALLED "a b",
         GIVES_AND_SAYS("x\t2\t/usr/x.h\nload\t2\tsrc/io.c\n", "note")},
        {{{"a", IO("build/src/")}, {"b", IO("src/")}},
         CALLED "a b",
         GIVES_AND_SAYS("load\t2\tsrc/io.c\n", "note")},
        {{{"a", IO("/a/x/") IO("/a/y/")}, {"b", IO("/b/x/") IO("/b/y/")}},
         CALLED "a b",
         GIVES_AND_SAYS("load\t2\t/a/x/io.c\nload\t2\t/a/y/io.c\n", "note")},
        {{{"a", LINES("/a/x.c") ONLY("/a/a.c", "a")}, {"b", LINES("/b/x.c") ONLY("/b/b.c", "b")}},
         CALLED "a b",
         GIVES_AND_SAYS("a\t1\t/a/a.c\nb\t1\t/a/b.c\n", "note")},
        {{{"a", IO("/a/")}, {"b", IO("/b/")}}, "diff --no-header a b", GIVES_AND_SAYS("", "note")},
        {{{"a", IO("/a/")}, {"b", IO("/b/")}},
         CALLED "--exact-paths a b",
         GIVES("load\t1\t/a/io.c\nload\t1\t/b/io.c\n")});
}

TEST(weak_or_conflicting_evidence_joins_no_roots)
{
    CHECK_SCENARIOS({{{"a", ONLY("/a/m.c", "main")}, {"b", ONLY("/b/m.c", "main")}},
                     CALLED "a b",
                     GIVES_AND_SAYS("main\t1\t/a/m.c\nmain\t1\t/b/m.c\n",
                                    "add --strip-prefix /a --strip-prefix /b")},
                    {{{"a", IO("/a/x/") IO("/a/y/")}, {"b", IO("/b/")}},
                     CALLED "a b",
                     GIVES_AND_SAYS("load\t1\t/a/x/io.c\nload\t1\t/a/y/io.c\nload\t1\t/b/io.c\n",
                                    "stay apart")},
                    {{{"a", IO("/a/") LINES("/a/1") LINES("/a/2")},
                      {"b", IO("/b/") LINES("/b/3") LINES("/b/4")}},
                     CALLED "a b",
                     GIVES_AND_SAYS("load\t1\t/a/io.c\nload\t1\t/b/io.c\n", "stay apart")},
                    {{{"a", IO("/a/")}, {"b", IO("/b/")}, {"c", LINES("/a/1") LINES("/b/2")}},
                     CALLED "a b c",
                     GIVES("load\t1\t/a/io.c\nload\t1\t/b/io.c\n")},
                    {{{"a", ONLY("/a/m.c", "f")}, {"b", ONLY("/b/m.c", "g")}},
                     CALLED "a b",
                     GIVES("f\t1\t/a/m.c\ng\t1\t/b/m.c\n")});
}

TEST(a_short_path_joins_the_only_longer_one_of_another_report)
{
#define RUN(day, folder) \
    SCRAPE("t", folder, "io.c", "Lines: Date: 2024-03-0" #day " 08:00:00", "load\t10\n")
    CHECK_SCENARIOS(
        {{{"a", RUN(1, "src")}, {"b", RUN(2, "app/src")}, {"c", IO("/ci/app/src/")}},
         CALLED "a b c",
         GIVES_AND_SAYS("load\t21\t/ci/app/src/io.c\n", "2 paths that genhtml cut short")},
        {{{"a", RUN(1, "src")}, {"b", RUN(1, "app/src")}},
         CALLED "a b",
         GIVES("load\t10\tapp/src/io.c\nload\t10\tsrc/io.c\n")},
        {{{"a", RUN(1, "ci/src")}, {"b", IO("/a/src/")}, {"c", IO("/b/ci/src/")}},
         CALLED "a b c",
         GIVES_AND_SAYS("load\t12\t/a/src/io.c\n", "cut short")},
        {{{"a", RUN(1, "src")}, {"b", IO("/mysrc/")}},
         CALLED "a b",
         GIVES("load\t1\t/mysrc/io.c\nload\t10\tsrc/io.c\n")});
}

TEST(packages_are_told_apart_by_the_files_beside_them)
{
#define PACKAGES(a_file, b_file)                                                                \
    {                                                                                           \
        {"a/coverage/in", IO("") ONLY("own.c", "own")}, {"b/in", IO("")}, {"a/io.c", (a_file)}, \
            {"b/io.c", (b_file)},                                                               \
        {                                                                                       \
            "-", IO("a/")                                                                       \
        }                                                                                       \
    }
    CHECK_SCENARIOS(
        {PACKAGES("one", "two"), CALLED "a/coverage/in b/in -",
         GIVES_AND_SAYS("load\t2\ta/io.c\nown\t1\ta/own.c\nload\t1\tb/io.c\n",
                        "--root-at-input applies")},
        {PACKAGES("same", "same"), CALLED "a/coverage/in b/in",
         GIVES("load\t2\tio.c\nown\t1\town.c\n")},
        {PACKAGES("one", "two"), CALLED "--exact-paths a/coverage/in b/in",
         GIVES("load\t2\tio.c\nown\t1\town.c\n")},
        {PACKAGES("one", "two"), "diff --no-header b/in a/coverage/in",
         GIVES("added\town\t\t1\town.c\n")},
        {{{"a/in", SECTION("src/x", FUNCTION(1, 1, "f") "DA:1,1\n")},
          {"b/in", SECTION("src/x", FUNCTION(2, 1, "g") "DA:2,1\n")}},
         CALLED "a b",
         GIVES_AND_SAYS("f\t1\tsrc/x\ng\t1\tsrc/x\n", "add --root-at-input")},
        {{{"a/in", IO("src/")}, {"b/in", IO("src/")}}, CALLED "a b", GIVES("load\t2\tsrc/io.c\n")});
}

TEST(paths_are_rewritten_by_whole_folders)
{
    CHECK_SCENARIOS({{{"in", ONLY("C:\\ci\\a.c", "a") ONLY("/usr/b.c", "b") ONLY("c.c", "c")}},
                     CALLED "--strip-prefix /none --strip-prefix C:\\ci\\ --substitute /usr=/opt/ "
                            "--substitute c.c=d.c in",
                     GIVES("b\t1\t/opt/b.c\na\t1\ta.c\nc\t1\td.c\n")},
                    {{{"in", ONLY("/a.c", "a") ONLY("b.c", "b")}},
                     CALLED "--substitute =top in",
                     GIVES("a\t1\t/a.c\nb\t1\ttop/b.c\n")});
}

TEST(a_row_without_a_source_joins_across_sides_but_not_with_exact_paths)
{
    CHECK_SCENARIOS({{{"a", TAB_HEADING "_Z1fv\t3\n"}, {"b", OWN_HEADER "f()\t0\ta.c\n"}},
                     "diff --no-header a b",
                     GIVES_AND_SAYS("lost\tf()\t3\t0\ta.c\n", "1 function without a source")},
                    {{{"a", TAB_HEADING "f\t3\n"}, {"b", ONLY("a.c", "f")}},
                     CALLED "--exact-paths a b",
                     GIVES("f\t3\t\nf\t1\ta.c\n")});
}

RUN_TESTS(cmocka_unit_test(roots_of_one_project_take_the_one_that_sorts_first),
          cmocka_unit_test(weak_or_conflicting_evidence_joins_no_roots),
          cmocka_unit_test(a_short_path_joins_the_only_longer_one_of_another_report),
          cmocka_unit_test(packages_are_told_apart_by_the_files_beside_them),
          cmocka_unit_test(paths_are_rewritten_by_whole_folders),
          cmocka_unit_test(a_row_without_a_source_joins_across_sides_but_not_with_exact_paths))
