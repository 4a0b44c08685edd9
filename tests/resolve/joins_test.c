/* Which paths are one file, where only the reports can tell. */
#include "support/scenario.h"

#define IO(root) SECTION(root "io.c", FUNCTION(2, 1, "load") FUNCTION(9, 0, "save"))
#define MOVED_IO(root) SECTION(root "io.c", FUNCTION(20, 1, "load") FUNCTION(29, 0, "save"))
#define OTHER_IO(root) SECTION(root "io.c", FUNCTION(2, 1, "get") FUNCTION(9, 0, "put"))
#define NET(root) SECTION(root "net.c", FUNCTION(3, 0, "dial") FUNCTION(8, 0, "hang"))
#define ONLY(path, name) SECTION(path, FUNCTION(2, 1, name))
#define LINES(path) SECTION(path, "DA:1,1\nDA:2,0\nDA:4,0\nDA:5,0\n")
#define CALLED "merge --no-header --covered --sort source "

#define TWO(first, second) {{"a", first}, {"b", second}}, CALLED "a b"
#define THREE(first, second, third) {{"a", first}, {"b", second}, {"c", third}}, CALLED "a b c"
#define DIFF(old, new) {{"a", old}, {"b", new}}, "diff --no-header a b"

TEST(roots_in_different_top_folders_join_if_their_files_agree)
{
    CHECK_SCENARIOS(
        {THREE(IO("/home/ci/app/"), IO("/Users/ci/app/"), IO("D:\\ci\\app\\")),
         GIVES_AND_SAYS("load\t3\t/Users/ci/app/io.c\n", "and 1 more root")},
        {TWO(IO("/a/"), IO("/b/") NET("/b/")), GIVES_AND_SAYS("load\t2\t/b/io.c\n", "one project")},
        {TWO(IO("/ci/src/") ONLY("/usr/x.h", "x"), IO("src/") ONLY("/usr/x.h", "x")),
         GIVES_AND_SAYS("x\t2\t/usr/x.h\nload\t2\tsrc/io.c\n", "one project")},
        {TWO(LINES("/a/x.c") ONLY("/a/a.c", "a"), LINES("/b/x.c") ONLY("/b/b.c", "b")),
         GIVES_AND_SAYS("a\t1\t/a/a.c\nb\t1\t/a/b.c\n", "one project")},
        {TWO(SECTION("/a/m.c", FUNCTION(2, 1, "_Z1fIiEvv") FUNCTION(9, 0, "g(int)")),
             SECTION("/b/m.c", FUNCTION(4, 0, "_Z1fIcEvv") FUNCTION(7, 0, "g(long)"))),
         GIVES_AND_SAYS("void f<int>()\t1\t/a/m.c\n", "one project")},
        {TWO(SECTION("/a/m.c", FUNCTION(2, 1, "_Z1fIiEvv") FUNCTION(9, 0, "_Z1gi")),
             SECTION("/b/m.c",
                     FUNCTION(2, 0, "_Z1fIcEvv") FUNCTION(9, 0, "_Z1gl"))) " --no-demangle",
         GIVES_AND_SAYS("_Z1fIiEvv\t1\t/a/m.c\n", "one project")},
        {TWO(IO("/a/"), IO("/b/")) " --exact-paths",
         GIVES("load\t1\t/a/io.c\nload\t1\t/b/io.c\n")});
}

TEST(roots_stay_apart_in_silence_if_their_files_differ_or_say_nothing)
{
    CHECK_SCENARIOS(
        {TWO(IO("/a/"), OTHER_IO("/b/")), GIVES("load\t1\t/a/io.c\nget\t1\t/b/io.c\n")},
        {TWO(ONLY("/a/m.c", "main"), ONLY("/b/m.c", "main")),
         GIVES("main\t1\t/a/m.c\nmain\t1\t/b/m.c\n")},
        {TWO(ONLY("/a/m.js", "(anonymous_1)"), ONLY("/b/m.js", "(anonymous_1)")),
         GIVES("(anonymous_1)\t1\t/a/m.js\n(anonymous_1)\t1\t/b/m.js\n")},
        {TWO(LINES("/a/m.py"), SECTION("/b/m.py", "DA:1,1\nDA:3,0\nDA:7,0\n")), GIVES("")},
        {TWO(SECTION("/a/__init__.py", ""), SECTION("/b/__init__.py", "")), GIVES("")});
}

#define BOTH_COPIES "load\t1\t/r/x/io.c\nload\t1\t/r/y/io.c\n"

TEST(one_input_or_a_join_can_show_that_alike_folders_are_parts_of_one_project)
{
    CHECK_SCENARIOS(
        {TWO(IO("/r/x/") IO("/r/y/") NET("/r/src/"), NET("/r/src/")), GIVES(BOTH_COPIES)},
        {TWO(IO("x/") IO("y/"), NET("")), GIVES("load\t1\tx/io.c\nload\t1\ty/io.c\n")},
        {TWO(IO("/r/") IO("/r/x/"), NET("/r/")), GIVES("load\t1\t/r/io.c\nload\t1\t/r/x/io.c\n")},
        {TWO(NET("/r/") IO("/r/x/"), NET("/s/") IO("/s/y/")),
         GIVES_AND_SAYS(BOTH_COPIES, "/r and /s are one project")});
}

TEST(doubt_is_refused_with_both_paths_the_evidence_and_the_ways_out)
{
    CHECK_SCENARIOS(
        {TWO(IO("/ci/1/") NET("/ci/1/"), IO("/ci/2/")),
         IS_REFUSED(
             "/ci/1/io.c and /ci/2/io.c may be one file or two. Of 2 files in /ci/1 and 1 in "
             "/ci/2, both have 1: 1 alike, 0 partly alike and 0 different. Run covtab in the "
             "project's checkout, or name that with --source-root DIR. Or, if these folders "
             "are one project, add --strip-prefix /ci/1 --strip-prefix /ci/2; if they are "
             "different code, add --exact-paths")},
        {THREE(IO("/ci/1/"), IO("/ci/2/"), IO("/ci/3/")), IS_REFUSED("--strip-prefix '/ci/*';")},
        {TWO(IO("/ci/it's/"), IO("/ci/my app/")),
         IS_REFUSED("--strip-prefix '/ci/it'\\''s' --strip-prefix '/ci/my app';")},
        {TWO(IO("/r/"), IO("/r/x/")), IS_REFUSED("--strip-prefix /r/x --strip-prefix /r;")},
        {TWO(IO("/ci/1/"), IO("/ci/2/")) " --strip-prefix /ci",
         IS_REFUSED("--substitute 1= --substitute 2=;")},
        {TWO(IO("build/src/"), IO("src/")), IS_REFUSED("add --strip-prefix build;")});
}

TEST(weak_or_conflicting_evidence_is_refused)
{
    CHECK_SCENARIOS(
        {TWO(IO("/a/"), MOVED_IO("/b/")), IS_REFUSED("0 alike, 1 partly alike")},
        {TWO(ONLY("/a/m.c", "f"), ONLY("/b/m.c", "f")), IS_REFUSED("1 alike")},
        {TWO(IO("/a/") NET("/a/"), OTHER_IO("/b/") NET("/b/")), IS_REFUSED("and 1 different")},
        {TWO(IO("/a/") LINES("/a/1") LINES("/a/2"), IO("/b/") LINES("/b/3") LINES("/b/4")),
         IS_REFUSED("Of 3 files in /a and 3 in /b, both have 1")},
        {TWO(IO("/r/x/") IO("/r/y/") IO("/r/z/"), NET("/s/")), IS_REFUSED("one file or two")},
        {THREE(IO("/ci/1/") NET("/ci/1/"), IO("/home/") NET("/home/") LINES("/home/x"),
               LINES("/ci/2/x")),
         IS_REFUSED("--strip-prefix /ci/1 --strip-prefix /ci/2")},
        {TWO(IO("/a/1/") IO("/a/2/"), IO("/b/1/") IO("/b/2/")), IS_REFUSED("one file or two")});
}

TEST(an_equal_relative_path_is_one_file_unless_its_copies_differ)
{
    CHECK_SCENARIOS(
        {TWO(IO("src/"), IO("src/")), GIVES("load\t2\tsrc/io.c\n")},
        {TWO(IO("src/"), OTHER_IO("src/")),
         IS_REFUSED("src/io.c may be one file or two: it has different functions in a and in b")},
        {{{"a", LINES("m.py")}, {"-", SECTION("m.py", "DA:1,1\nDA:3,0\n")}},
         CALLED "a -",
         IS_REFUSED("different lines in a and in a pipe")},
        {TWO(SECTION("x.h", FUNCTION(1, 1, "f") "DA:1,1\n"),
             SECTION("x.h", FUNCTION(5, 1, "g") "DA:5,1\n")),
         GIVES("f\t1\tx.h\ng\t1\tx.h\n")},
        {TWO(IO("/r/"), OTHER_IO("/r/")), GIVES("get\t1\t/r/io.c\nload\t1\t/r/io.c\n")},
        {TWO(IO(""), OTHER_IO("")) " --exact-paths", GIVES("get\t1\tio.c\nload\t1\tio.c\n")},
        {TWO(IO("/a/"), OTHER_IO("/b/")) " --strip-prefix /*",
         GIVES("get\t1\tio.c\nload\t1\tio.c\n")},
        {{{"a/coverage/in", IO("")}, {"b/in", OTHER_IO("")}},
         CALLED "--root-at-input a b",
         GIVES("load\t1\ta/io.c\nget\t1\tb/io.c\n")});
}

TEST(a_table_may_be_an_excerpt_so_one_missing_name_is_no_proof)
{
#define ROW(name) name "\t1\tio.c\n"
    CHECK_SCENARIOS(
        {TWO(IO(""), OWN_HEADER ROW("load") ROW("seek")), GIVES("load\t2\tio.c\nseek\t1\tio.c\n")},
        {TWO(IO(""), OWN_HEADER ROW("get") ROW("put")), IS_REFUSED("different functions")},
        {TWO(OWN_HEADER ROW("main") ROW("ask"), OWN_HEADER ROW("main") ROW("serve")),
         IS_REFUSED("different functions")});
}

TEST(paths_that_differ_in_case_are_one_file_if_their_copies_agree)
{
    CHECK_SCENARIOS(
        {TWO(IO("/r/Src/"), IO("/r/src/")), GIVES("load\t2\t/r/Src/io.c\n")},
        {TWO(IO("/r/Src/"), OTHER_IO("/r/src/")),
         GIVES("load\t1\t/r/Src/io.c\nget\t1\t/r/src/io.c\n")},
        {TWO(IO("/r/Src/"), MOVED_IO("/r/src/")),
         IS_REFUSED("add --substitute '/r/src/io.c=/r/Src/io.c'; if they are two")},
        {TWO(IO("c:/"), OTHER_IO("C:/")), GIVES("get\t1\tC:/io.c\nload\t1\tC:/io.c\n")});
}

#define RUN(day, folder) \
    SCRAPE("t", folder, "io.c", "Lines: Date: 2024-03-0" #day " 08:00:00", "load\t10\n")

TEST(a_short_path_joins_the_only_longer_one_of_another_report)
{
    CHECK_SCENARIOS(
        {THREE(RUN(1, "src"), RUN(2, "app/src"), IO("/ci/app/src/")),
         GIVES_AND_SAYS("load\t21\t/ci/app/src/io.c\n", "2 paths that genhtml cut short")},
        {TWO(RUN(1, "src"), RUN(1, "app/src")),
         GIVES("load\t10\tapp/src/io.c\nload\t10\tsrc/io.c\n")},
        {THREE(RUN(1, "ci/src"), IO("/a/src/"), IO("/b/ci/src/")),
         GIVES_AND_SAYS("load\t12\t/a/src/io.c\n", "cut short")},
        {THREE(RUN(1, "src"), IO("/a/src/"), OTHER_IO("/b/src/")),
         GIVES_AND_SAYS("load\t11\t/a/src/io.c\nget\t1\t/b/src/io.c\n", "cut short")});
}

TEST(a_page_beside_others_that_have_joined_is_no_far_root)
{
#define BOARD PAGE("t", "io.c", PAGE_ROW(1, 1, "load") PAGE_ROW(5, 0, "save"))
    CHECK_SCENARIOS(
        {TWO(BOARD, IO("/fw/stm/")), GIVES_AND_SAYS("load\t2\t/fw/stm/io.c\n", "one project")},
        {THREE(BOARD, PAGE("t", "net.c", PAGE_ROW(1, 1, "dial")), IO("/fw/stm/") NET("/fw/lib/")),
         IS_REFUSED("lib/io.c and /fw/stm/io.c may be one file or two")});
}

#define IN_DOUBT(report)                                    \
    {                                                       \
        {"a", report},                                      \
        {                                                   \
            "b", IO("/r/x/src/") IO("/r/y/src/") NET("/r/") \
        }                                                   \
    }
#define TOTAL_ONLY "check --no-header --fail-under-functions 0 a b"

TEST(a_page_or_row_that_could_be_several_things_is_listed_but_gives_no_total)
{
    CHECK_SCENARIOS(
        {IN_DOUBT(RUN(1, "src")), CALLED "a b",
         GIVES_AND_SAYS("load\t1\t/r/x/src/io.c\nload\t1\t/r/y/src/io.c\nload\t10\tsrc/io.c\n",
                        "warning: genhtml has cut the path src/io.c short")},
        {IN_DOUBT(RUN(1, "src")), "summary a b", IS_REFUSED("/r/x/src/io.c or /r/y/src/io.c")},
        {IN_DOUBT(RUN(1, "src")), "merge --format lcov a b", IS_REFUSED("no total can be given")},
        {IN_DOUBT(RUN(1, "src")), TOTAL_ONLY " --substitute src=/r/x/src",
         GIVES("pass\tTOTAL\tfunctions\t2\t6\t33.3\t0.0\n")},
        {IN_DOUBT(TAB_HEADING "load\t1\n"), TOTAL_ONLY,
         IS_REFUSED("without a source names 'load'")},
        {IN_DOUBT(TAB_HEADING "load\t1\n"), TOTAL_ONLY " --include /r/*",
         GIVES("pass\tTOTAL\tfunctions\t2\t6\t33.3\t0.0\n")},
        {IN_DOUBT(TAB_HEADING "load\t1\n"), TOTAL_ONLY " --exact-paths",
         GIVES("pass\tTOTAL\tfunctions\t3\t7\t42.9\t0.0\n")});
}

#define COUNTING(file, lines, functions, rows) \
    SCRAPE("t", "src", file, "Lines: 1 " #lines " Functions: 1 " #functions, rows)
#define LOADER(file) COUNTING(file, 9, 2, "load\t1\nsave\t0\n")
#define GETTER(file, lines) COUNTING(file, lines, 2, "get\t1\nput\t0\n")
#define LISTED_AT(test, second, third)                                 \
    LISTING(test, "a.py",                                              \
            LISTED(1, "lineCov", "1") LISTED(second, "lineNoCov", "0") \
                LISTED(third, "lineNoCov", "0"))
#define TOTAL_OF(first, second) {{"a", first}, {"b", second}}, TOTAL_ONLY

TEST(pages_of_one_path_that_differ_give_no_total)
{
    CHECK_SCENARIOS(
        {TOTAL_OF(LOADER("io.c"), GETTER("io.c", 9)),
         IS_REFUSED("src/io.c may be one file or two")},
        {TOTAL_OF(LOADER("io.c"), GETTER("io.c", 30)), IS_REFUSED("pages give it different")},
        {TOTAL_OF(LISTED_AT("one", 2, 3), LISTED_AT("two", 7, 8)),
         IS_REFUSED("lib/a.py may be one")},
        {TOTAL_OF(LOADER("io.c"), GETTER("io.c", 30)) " --exact-paths",
         GIVES("pass\tTOTAL\tfunctions\t2\t4\t50.0\t0.0\n")},
        {TOTAL_OF(LOADER("io.h"), GETTER("io.h", 30)),
         GIVES("pass\tTOTAL\tfunctions\t2\t4\t50.0\t0.0\n")},
        {TOTAL_OF(LOADER("io.c"), COUNTING("io.c", 12, 3, "load\t0\nsave\t1\nlog\t0\n")),
         GIVES("pass\tTOTAL\tfunctions\t2\t3\t66.7\t0.0\n")});
}

TEST(a_row_without_a_source_joins_on_its_own_side_first)
{
    CHECK_SCENARIOS({DIFF(TAB_HEADING "_Z1fv\t3\n", OWN_HEADER "f()\t0\ta.c\n"),
                     GIVES_AND_SAYS("lost\tf()\t3\t0\ta.c\n", "1 function without a source")},
                    {DIFF(ONLY("b.c", "f"), OWN_HEADER "f\t0\ta.c\nf\t4\t\n"),
                     GIVES_AND_SAYS("added\tf\t\t4\ta.c\nremoved\tf\t1\t\tb.c\n", "1 function")},
                    {TWO(TAB_HEADING "f\t3\n", ONLY("a.c", "f")) " --exact-paths",
                     GIVES("f\t3\t\nf\t1\ta.c\n")});
}

TEST(a_baseline_meets_the_current_root_unless_the_names_differ)
{
    CHECK_SCENARIOS(
        {DIFF(MOVED_IO("/ci/1/"), IO("/ci/2/")),
         GIVES_AND_SAYS("", "the baseline's /ci/1 is compared with /ci/2")},
        {DIFF(IO("/a/") IO("/b/"), IO("/c/")), GIVES_AND_SAYS("", "is compared with /c")},
        {DIFF(IO("/b/"), IO("/a/") IO("/b/")), GIVES_AND_SAYS("", "one project")},
        {DIFF(ONLY("/a/m.c", "f"), ONLY("/b/m.c", "g")),
         GIVES("added\tg\t\t1\t/b/m.c\nremoved\tf\t1\t\t/a/m.c\n")},
        {DIFF(NET("/r/") ONLY("/r/x/m.c", "f"), NET("/r/") ONLY("/r/y/m.c", "f")),
         GIVES("added\tf\t\t1\t/r/y/m.c\nremoved\tf\t1\t\t/r/x/m.c\n")});
}

TEST(the_roots_of_a_baseline_are_judged_like_the_current_ones)
{
    CHECK_SCENARIOS(
        {DIFF(IO("/a/") IO("/b/") NET("/b/"), IO("/a/") NET("/a/")),
         GIVES_AND_SAYS("", "one project")},
        {DIFF(IO("/ci/1/") IO("/ci/2/"), IO("/ci/1/")), IS_REFUSED("--strip-prefix /ci/1")});
}

TEST(main_is_evidence_only_with_many_of_the_very_same_lines)
{
#define MAIN(root)         \
    SECTION(root "m.c",    \
            FUNCTION(1, 1, \
                     "main") "DA:1,1\nDA:2,1\nDA:3,1\nDA:5,1\nDA:6,1\nDA:8,1\nDA:9,1\nDA:11,1\n")
    CHECK_SCENARIOS({TWO(MAIN("/ci/1/"), MAIN("/ci/2/")), IS_REFUSED("1 alike")});
}

TEST(globs_see_a_path_as_written_and_as_shown)
{
    CHECK_SCENARIOS({TWO(IO("/a/"), IO("/usr/")) " --exclude /usr/*", GIVES("load\t1\t/a/io.c\n")},
                    {TWO(IO("/a/"), IO("/usr/")) " --include /usr/*",
                     GIVES_AND_SAYS("load\t2\t/a/io.c\n", "one project")},
                    {TWO(IO("/a/"), IO("/b/") ONLY("/b/t.c", "t")) " --exclude /a/t.c",
                     GIVES_AND_SAYS("load\t2\t/b/io.c\nt\t1\t/b/t.c\n", "matches nothing")});
}

TEST(a_glob_of_names_leaves_functions_that_were_only_counted_unknown)
{
#define COUNTED                                            \
    {                                                      \
        {                                                  \
            "a", SECTION("a.js", "FNF:8\nFNH:1\nDA:1,1\n") \
        }                                                  \
    }
    CHECK_SCENARIOS({COUNTED, "check --fail-under-functions 1 --exclude-function f a",
                     IS_REFUSED("the functions of a.js are not known")},
                    {COUNTED, "summary --no-header --by input --exclude-function f a",
                     GIVES_AND_SAYS("a\t\t\t\t1\t1\t100.0\t\t\t\t\t\t\n"
                                    "TOTAL\t\t\t\t1\t1\t100.0\t\t\t\t\t\t\n",
                                    "matches nothing")});
}

TEST(paths_are_rewritten_by_whole_folders)
{
    CHECK_SCENARIOS(
        {{{"in", ONLY("C:\\ci\\a.c", "a") ONLY("/usr/b.c", "b") ONLY("c.c", "c")}},
         CALLED "--strip-prefix /none --strip-prefix C:\\ci\\ --substitute /usr=/opt/ "
                "--substitute c.c=d.c in",
         GIVES_AND_SAYS("b\t1\t/opt/b.c\na\t1\ta.c\nc\t1\td.c\n", "'/none' strips nothing")},
        {{{"in", ONLY("/a.c", "a") ONLY("b.c", "b")}},
         CALLED "--substitute =top in",
         GIVES("a\t1\t/a.c\nb\t1\ttop/b.c\n")});
}

/* So many are not all compared with each other. */
TEST(two_roots_are_found_among_many_files_of_one_name)
{
    enum { FILES = 40 };
    enter_scratch_folder();
    for (int has_functions = 0; has_functions < 2; has_functions++) {
        struct buffer text = {.allocator = &heap};
        for (int i = 0; i < 2 * FILES; i++) {
            int line = 10 * (i / 2) + 1;
            buffer_print(&text, "SF:/%c/c%d/index.js\n", "ab"[i % 2], i / 2);
            if (has_functions)
                buffer_print(&text, "FN:%d,use%d\nFNDA:0,use%d\n", line, line, line);
            buffer_print(&text, "DA:%d,%d\nend_of_record\n", line, i % 2);
        }
        write_file("in", buffer_slice(&text));
        buffer_release(&text);
        struct trial trial = {0};
        run_covtab(&trial, "check --no-header --fail-under-lines 100 in");
        expect_text("the gate", buffer_slice(&trial.out),
                    SLICE("pass\tTOTAL\tlines\t40\t40\t100.0\t100.0\n"));
        run_release(&trial);
    }
}

RUN_TESTS(
    cmocka_unit_test(roots_in_different_top_folders_join_if_their_files_agree),
    cmocka_unit_test(roots_stay_apart_in_silence_if_their_files_differ_or_say_nothing),
    cmocka_unit_test(one_input_or_a_join_can_show_that_alike_folders_are_parts_of_one_project),
    cmocka_unit_test(doubt_is_refused_with_both_paths_the_evidence_and_the_ways_out),
    cmocka_unit_test(weak_or_conflicting_evidence_is_refused),
    cmocka_unit_test(an_equal_relative_path_is_one_file_unless_its_copies_differ),
    cmocka_unit_test(a_table_may_be_an_excerpt_so_one_missing_name_is_no_proof),
    cmocka_unit_test(paths_that_differ_in_case_are_one_file_if_their_copies_agree),
    cmocka_unit_test(a_short_path_joins_the_only_longer_one_of_another_report),
    cmocka_unit_test(a_page_beside_others_that_have_joined_is_no_far_root),
    cmocka_unit_test(a_page_or_row_that_could_be_several_things_is_listed_but_gives_no_total),
    cmocka_unit_test(pages_of_one_path_that_differ_give_no_total),
    cmocka_unit_test(a_row_without_a_source_joins_on_its_own_side_first),
    cmocka_unit_test(a_baseline_meets_the_current_root_unless_the_names_differ),
    cmocka_unit_test(the_roots_of_a_baseline_are_judged_like_the_current_ones),
    cmocka_unit_test(main_is_evidence_only_with_many_of_the_very_same_lines),
    cmocka_unit_test(globs_see_a_path_as_written_and_as_shown),
    cmocka_unit_test(a_glob_of_names_leaves_functions_that_were_only_counted_unknown),
    cmocka_unit_test(paths_are_rewritten_by_whole_folders),
    cmocka_unit_test(two_roots_are_found_among_many_files_of_one_name))
