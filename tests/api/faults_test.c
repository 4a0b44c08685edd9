/* Each allocation, read and write fails in turn. */
#include "support/scenario.h"

#include "platform/child.h"

#include <dirent.h>
#include <stdatomic.h>

struct ledger {
    atomic_long calls, blocks;
    long failing_call;
};

static void *resize_or_fail(void *context, void *block, size_t size)
{
    struct ledger *ledger = context;
    if (size > 0 && ++ledger->calls == ledger->failing_call)
        return NULL;
    ledger->blocks += (block == NULL) - (size == 0);
    return heap.resize(NULL, block, size);
}

#define IO(root)                                                                                 \
    SECTION(root "io.c",                                                                         \
            FUNCTION(2, 1, "_ZN1AD0Ev") FUNCTION(2, 1, "_ZN1AD2Ev") FUNCTION(9, 0, "add")        \
                FUNCTION(12, 1, "add") "FNL:0,20\nFNA:0,1,_Z1fIiEvv\nDA:9,0\nDA:2,-1\nBRDA:2,0," \
                                       "jump,1\nMCDC:2,1,t,1,0,x\n")

/* Something for every reader, every join and every kind of message. */
static void write_inputs(void)
{
    static const char *const files[][2] = {
        {"in/a/run.info", IO("/a/lib/") IO("own_")},
        {"in/b/run.info", IO("/b/lib/") IO("own_")},
        {"in/a/own_io.c", "one"},
        {"in/b/own_io.c", "two"},
        {"in/site/lib/io.c.func.html", PAGE("t", "io.c",
                                            PAGE_ROW(1, 1, "A::~A()") PAGE_ROW(1, 1, "A::~A().2")
                                                PAGE_ROW(5, 1, "f(A&lt;B&lt;int&gt; &gt;)"))},
        {"in/site/lib/io.c.func-c.html", PAGE("t", "io.c", PAGE_ROW(5, 2, "g"))},
        {"in/site/lib/io.c.gcov.html", LISTING("t", "io.c", LISTED(2, "lineCov", "5"))},
        {"in/a/site/lib/io.c.func.html", PAGE("run.info", "io.c", "")},
        {"in/table.csv", "function,hits,source\n\"a\"\"  b\",1,/a/lib/io.c\n"},
        {"in/scrapes.txt", PIPE_HEADING "| g |\n1 |\n| Function Name | Hit count |\n| g | 1 |\n   "
                                        "Function Name Hit count\n   _Z1\n   hv 1\n"},
        {"in/odd/a.info", SECTION("c:/a.js", "VER:1\nFN:1,anonymous_1\nFN:1,anonymous_2\nBRDA:1,0,"
                                             "x,1\nBRDA:1,0,x,1\nDA:1,1,sum\n")},
        {"in/odd/b.txt", SECTION("C:/a.js", "FN:1,anonymous_3\nFN:2,f\nFNDA:1,f\nBRDA:1,1,0,1\n")},
        {"in/odd/jacoco.exec", "\x01\xc0\xc0"},
        {"broken", IO("") "SF:"},
        {"app/run.info", IO("/ci/lib/") SECTION("/ci/lib/b.c", "DA:1,0\n")},
        {"app/lib/io.c",
         "one\ntwo // LCOV_EXCL_BR_LINE\nLCOV_EXCL_START\nLCOV_EXCL_STOP\n5\n6\n7\n8\nnine\n"},
        {"app/lib/b.c", "b\n"},
        {"app/lib/new.c", "new\n"},
        {"change",
         "diff --git a/io.c b/io.c\n--- a/io.c\n+++ b/io.c\n@@ -9 +9 @@\n-9\n+nine\n"
         "--- /dev/null\n+++ \"b/lib/n\\145w.c\"\n@@ -0,0 +1 @@\n+new\nOnly in b: x.md\n"},
    };
    enter_scratch_folder();
    EACH (file, files)
        write_file((*file)[0], slice_from((*file)[1]));
}

static size_t count_files_here(void)
{
    size_t count = 0;
    DIR *folder = opendir(".");
    while (readdir(folder))
        count++;
    closedir(folder);
    return count;
}

static void expect_described_error(const struct trial *run, const char *command_line)
{
    if (run->status <= COVTAB_GATE_FAILED ||
        !slice_contains(buffer_slice(&run->messages), SLICE("error: ")))
        fail_msg("%s gave status %d and: %.*s", command_line, run->status,
                 SLICE_ARGS(buffer_slice(&run->messages)));
}

static void fail_each_allocation(const char *command_line)
{
    write_file("out", SLICE("old"));
    size_t files = count_files_here();
    for (long failing = 1;; failing++) {
        struct ledger ledger = {.failing_call = failing};
        struct trial run = {.standard_input = SLICE(TAB_HEADING "_ZN1a1fEv\t1\n"),
                            .allocator = &(covtab_allocator){resize_or_fail, &ledger}};
        run_covtab(&run, command_line);
        struct buffer out = read_file("out");
        bool failed = ledger.calls >= failing,
             is_old = slice_equal(buffer_slice(&out), SLICE("old"));
        if (ledger.blocks != 0 || failed != is_old || count_files_here() != files)
            fail_msg("%s, allocation %ld: %ld blocks left, old file kept: %d\n%.*s", command_line,
                     failing, (long)ledger.blocks, is_old, SLICE_ARGS(buffer_slice(&run.messages)));
        if (failed)
            expect_described_error(&run, command_line);
        buffer_release(&out);
        run_release(&run);
        if (!failed)
            return;
    }
}

TEST(a_failed_allocation_is_an_error_that_leaves_nothing_behind)
{
    static const char *const command_lines[] = {
        "merge -j1 -o out --keep-going --fold --exclude none --exclude-function none in broken -",
        "summary -j1 -o out --by input --format markdown --strip-prefix /x in/b in/site",
        "summary -j1 -o out --by scope --format table in/a/run.info",
        "summary -j1 -o out --by dir --format badge in/a/run.info",
        "merge -j1 -o out --format lcov in/a/run.info",
        "merge -j1 -o out --format cobertura in/a/run.info",
        "merge -j1 -o out --format html in/a/run.info",
        "check -j1 -o out --format junit --require * --fail-under-file-lines 90 in/a/run.info",
        "check -j1 -o out --format github --baseline in/b/run.info in/a/run.info",
        "diff -j1 -o out --format json in/table.csv in/a/run.info",
        "diff -j1 -o out --no-demangle in/b/run.info in/a/run.info",
        "merge -j1 -o out --format lcov --substitute /a=/b in/odd",
        "check -j1 -o out --format github --fail-under-lines *=90 --fail-under-file-lines 90 in/b",
        "diff -j1 -o out --by source --fail-on-loss in/table.csv in/a/run.info",
        "summary -j1 -o out --missing --sort missed in/a/run.info",
        "demangle -o out",
    };
    write_inputs();
    EACH (command_line, command_lines)
        fail_each_allocation(*command_line);
}

#define IN_CHECKOUT " -j1 -o out --source-root app app/run.info"

TEST(so_it_is_where_code_or_a_change_is_read)
{
    static const char *const command_lines[] = {
        "show --all" IN_CHECKOUT,
        "show --all --format table" IN_CHECKOUT,
        "show --all --format markdown" IN_CHECKOUT,
        "show --all --format github" IN_CHECKOUT,
        "merge --format html --patch change" IN_CHECKOUT,
        "summary --by input --markers --no-exception-branches --patch change" IN_CHECKOUT,
        "summary --untested *.c" IN_CHECKOUT,
        "summary --patch change -j1 -o out app/run.info",
    };
    write_inputs();
    EACH (command_line, command_lines)
        fail_each_allocation(*command_line);
}

static bool git(const char *const *arguments)
{
    struct buffer printed = {.allocator = &heap};
    struct child child;
    int error = child_launch(&child, arguments, (const char *const[]){NULL}, &heap);
    if (!error)
        error = child_collect(&child, &printed);
    buffer_release(&printed);
    return error == 0;
}

#define GIT(...) git((const char *const[]){"git", "-C", "app", __VA_ARGS__, NULL})

TEST(so_it_is_where_git_is_asked)
{
    write_inputs();
    if (!GIT("init"))
        skip();
    assert_true(GIT("add", "lib/io.c", "lib/b.c") && GIT("config", "filter.own.clean", "cat") &&
                GIT("-c", "user.name=ci", "-c", "user.email=ci@example.org", "-c",
                    "commit.gpgSign=false", "commit", "-nm", "first"));
    write_file("app/lib/b.c", SLICE("changed\n"));
    fail_each_allocation("summary --since HEAD" IN_CHECKOUT);
}

TEST(so_it_is_in_every_reader)
{
    static const char *const inputs[] = {"objects/gcc12-empty-run",
                                         "objects/clang14-c",
                                         "objects/gcc15-cpp-conditions",
                                         "gcov-json/gcc15-cpp-conditions/idle.gcov.json",
                                         "gcov-text/gcc15-cpp-conditions/idle",
                                         "cobertura/nyc-a.xml",
                                         "cobertura/gcovr-methods.xml",
                                         "jacoco/java-a.xml",
                                         "clover/c8.xml",
                                         "clover/phpunit-a.xml",
                                         "go/coverpkg-set.out",
                                         "llvm-json/clang14-a.json",
                                         "llvm-json/skip-functions.json",
                                         "istanbul/nyc-a.json",
                                         "coveragepy-json/run-a.json"};
    enter_scratch_folder();
    EACH (input, inputs) {
        struct buffer command_line = {.allocator = &heap};
        buffer_print(&command_line, "merge -j1 -o out --format lcov '%s/reports/%s'", FIXTURES,
                     *input);
        fail_each_allocation(buffer_string(&command_line));
        buffer_release(&command_line);
    }
}

TEST(a_failed_read_or_write_is_an_error)
{
    static const char *const command_lines[] = {"merge -j2", "merge -j2 --format lcov",
                                                "merge -j2 --format html", "demangle"};
    struct buffer text = {.allocator = &heap};
    for (int i = 0; i < 9000; i++)
        buffer_print(&text, SECTION("%d.c", "FN:1,f\nFNDA:1,f\nDA:1,1\n"), i);
    EACH (command_line, command_lines) {
        struct trial sound = {.standard_input = buffer_slice(&text)};
        run_covtab(&sound, *command_line);
        assert_true(sound.status == COVTAB_OK && sound.reads > 5 && sound.writes > 4);
        for (size_t call = 1; call <= sound.reads + sound.writes; call++) {
            struct trial run = {.standard_input = buffer_slice(&text)};
            *(call <= sound.reads ? &run.failing_read : &run.failing_write) =
                call <= sound.reads ? call : call - sound.reads;
            run_covtab(&run, *command_line);
            expect_described_error(&run, *command_line);
            run_release(&run);
        }
        run_release(&sound);
    }
    buffer_release(&text);
}

RUN_TESTS(cmocka_unit_test(a_failed_allocation_is_an_error_that_leaves_nothing_behind),
          cmocka_unit_test(so_it_is_where_code_or_a_change_is_read),
          cmocka_unit_test(so_it_is_where_git_is_asked), cmocka_unit_test(so_it_is_in_every_reader),
          cmocka_unit_test(a_failed_read_or_write_is_an_error))
