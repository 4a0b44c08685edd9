/* Each allocation, read and write fails in turn. */
#include "support/scenario.h"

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
        {"in/a/run.info", IO("/a/lib/") IO("")},
        {"in/b/run.info", IO("/b/lib/") IO("")},
        {"in/a/io.c", "one"},
        {"in/b/io.c", "two"},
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
            fail_msg("%s, allocation %ld: %ld blocks left, old file kept: %d", command_line,
                     failing, (long)ledger.blocks, is_old);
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
        "merge -j1 -o out --format lcov --substitute /a=/b in/odd",
        "demangle -o out",
    };
    write_inputs();
    EACH (command_line, command_lines)
        fail_each_allocation(*command_line);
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
          cmocka_unit_test(a_failed_read_or_write_is_an_error))
