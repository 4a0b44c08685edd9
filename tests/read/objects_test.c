/* Notes and data, both from real compilers and written out word by word. */
#include "read/gcov/records.h"
#include "read/records.h"

#include <stdio.h>
#include <stdlib.h>

#define OBJECTS FIXTURES "/reports/objects/"

/* A file is described by numbers for words, 'strings', and [tag body] for records. */
#define NOTES_OF(version, stamp) "0x67636e6f " version " " #stamp " 0 '/w' 1 "
#define DATA_OF(version, stamp) "0x67636461 " version " " #stamp " 0 "
#define GCC_7 "0x4137352a"
#define GCC_11 "0x4231332a"
#define GCC_12 "0x4232322a"
#define GCC_14 "0x4234322a"
#define GCC_17 "0x4237312a"
#define NOTES_START NOTES_OF(GCC_12, 7)
#define DATA_START DATA_OF(GCC_12, 7)

#define DECLARE(ident, symbol, file) \
    "[0x01000000 " #ident " 2 3 '" symbol "' 0 '" file "' 1 1 4 1] "
#define BLOCKS(count) "[0x01410000 " #count "] "
#define ARCS(words) "[0x01430000 " words "] "
#define LINES(words) "[0x01450000 " words " 0 0] "
#define CALLED(ident, counters) "[0x01000000 " #ident " 2 3] [0x01a10000 " counters "] "

/* An `if` on line 2, whose body is line 3. Its counters are for the calls and for the body. */
#define IF_GRAPH BLOCKS(5) ARCS("0 2 4") ARCS("2 3 4 4 1") ARCS("3 4 5") ARCS("4 1 1")
#define IF_LINES(file) \
    LINES("2 0 '" file "' 1 2") LINES("3 0 '" file "' 3") LINES("4 0 '" file "' 4")
#define IF_IN(ident, file) DECLARE(ident, "f", file) IF_GRAPH IF_LINES(file)
#define IF_NOTES NOTES_START IF_IN(1, "a.c")
#define IF_DATA DATA_START CALLED(1, "5 0 2 0") "0"

#define IF_RECORDS(path, calls, body, taken)                                                   \
    "SF:" path " FN:1,4,f FNDA:" #calls ",f BRF:2 BRH:" #taken " DA:1," #calls " DA:2," #calls \
    " DA:3," #body " DA:4," #calls " "
#define RAN IF_RECORDS("/w/a.c", 5, 2, 2)
#define NEVER_RAN IF_RECORDS("/w/a.c", 0, 0, 0)

struct layout {
    bool is_big_endian;
    size_t unit; /* the bytes that a length counts */
};

static void put_word(char *at, struct layout layout, uint32_t word)
{
    for (unsigned i = 0; i < WORD_SIZE; i++)
        at[layout.is_big_endian ? WORD_SIZE - 1 - i : i] = (char)(word >> 8 * i);
}

static void append_word(struct buffer *out, struct layout layout, size_t word)
{
    char bytes[WORD_SIZE];
    put_word(bytes, layout, (uint32_t)word);
    buffer_append(out, (struct slice){bytes, WORD_SIZE});
}

static void write_described(const char *path, struct layout layout, const char *text)
{
    struct buffer out = {.allocator = &heap};
    size_t body = 0;
    assert_true(buffer_grow(&out, strlen(text)));
    for (char *end; *(text += strspn(text, " ")); text = end) {
        end = strchr(text, *text) + 1;
        if (*text == ']') {
            put_word(out.bytes + body - WORD_SIZE, layout,
                     (uint32_t)((out.length - body) / layout.unit));
        } else if (*text == '\'') {
            struct slice string = slice_cut(slice_from(text + 1), '\'').before;
            size_t units = string.length / layout.unit + 1;
            append_word(&out, layout, units);
            buffer_append(&out, string);
            buffer_append_repeated(&out, '\0', units * layout.unit - string.length);
            end += string.length + 1;
        } else {
            append_word(&out, layout, (size_t)strtoll(text + (*text == '['), &end, 0));
            if (*text == '[')
                append_word(&out, layout, 0);
            body = *text == '[' ? out.length : body;
        }
    }
    write_file(path, buffer_slice(&out));
    buffer_release(&out);
}

struct build {
    struct {
        const char *path, *description;
    } files[5];
    const char *inputs;
    const char *records, *message; /* as in a reading */
};

#define PAIR(notes, data) {{"a.gcno", notes}, {"a.gcda", data}}, "."
#define ALONE(notes) {{"a.gcno", notes}}, "."

static void check_build(const struct build *build, struct layout layout)
{
    struct trial run = {0};
    struct buffer given = {.allocator = &heap}, command = given;
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(build->files) && build->files[i].path; i++)
        write_described(build->files[i].path, layout, build->files[i].description);
    buffer_print(&command, "merge --no-markers --format lcov %s", build->inputs);
    run_covtab(&run, buffer_string(&command));
    append_records(&given, buffer_slice(&run.out));
    struct slice messages = buffer_slice(&run.messages);
    if (run.status != (build->records ? COVTAB_OK : COVTAB_ERROR_INPUT) ||
        !slice_equal(buffer_slice(&given), slice_from(build->records ? build->records : "")) ||
        (build->message ? !slice_contains(messages, slice_from(build->message)) : messages.length))
        fail_msg("%s\ngave '%.*s', and said '%.*s'", build->files[0].description,
                 SLICE_ARGS(buffer_slice(&given)), SLICE_ARGS(messages));
    buffer_release(&given);
    buffer_release(&command);
    run_release(&run);
}

/* Each in both byte orders. */
#define CHECK_BUILDS(unit, ...)                               \
    do {                                                      \
        static const struct build all[] = {__VA_ARGS__};      \
        EACH (build, all) {                                   \
            check_build(build, (struct layout){false, unit}); \
            check_build(build, (struct layout){true, unit});  \
        }                                                     \
    } while (0)

TEST(counters_give_every_line_and_branch)
{
    CHECK_BUILDS(
        1, {PAIR(IF_NOTES, IF_DATA), HAS(RAN)}, {ALONE(IF_NOTES), HAS(NEVER_RAN)},
        {PAIR(IF_NOTES, DATA_START "[0x01000000 1 2 3] 0x01a10000 -16 0"), HAS(NEVER_RAN)},
        {PAIR(IF_NOTES, DATA_START "[0x01000000] 0"), HAS(NEVER_RAN)},
        {PAIR(IF_NOTES, DATA_START CALLED(1, "0 1 0 1") "0"),
         HAS(IF_RECORDS("/w/a.c", 4294967296, 4294967296, 1))},
        {PAIR(NOTES_START "[0x7000 1] " IF_IN(1, "sub/../a.c") "[0x7000]",
              DATA_START "[0xa1000000 1 1] " CALLED(1, "5 0 2 0") "0x01af0000 -8 0"),
         HAS(RAN)},
        {PAIR(NOTES_OF(GCC_17, 7) IF_IN(1, "a.c"), DATA_OF(GCC_17, 7) CALLED(1, "5 0 2 0") "0"),
         HAS(RAN)},
        {PAIR(IF_NOTES, ""), NEVER_RAN, "a.gcda: the data are empty"});
}

TEST(lengths_count_words_up_to_gcc_11)
{
    CHECK_BUILDS(WORD_SIZE,
                 {PAIR("0x67636e6f " GCC_11 " 7 '/w' 1 " IF_IN(1, "a.c"),
                       "0x67636461 " GCC_11 " 7 " CALLED(1, "5 0 2 0") "0"),
                  HAS(RAN)},
                 {ALONE("0x67636e6f " GCC_7 " 7 [0x01000000 1 2 3 'f' 'a.c' 1]"),
                  FAILS("from gcc 7.5, and covtab reads those of gcc 8 to 16")});
}

#define GARBLED FAILS("a.gcno:0: error: the notes are garbled; fetch them or compile")
#define DECLARED NOTES_START DECLARE(1, "f", "a.c")

TEST(garbled_notes_are_refused)
{
    CHECK_BUILDS(
        1, {ALONE("1 2 3 4 5 6"), GARBLED}, {ALONE("0x67636e6f 0 7 0 0 0"), GARBLED},
        {ALONE(NOTES_START IF_GRAPH), GARBLED},
        {ALONE(NOTES_START DECLARE(1, "", "a.c") IF_GRAPH), GARBLED},
        {ALONE("0x67636e6f " GCC_12 " 7 0 0 1 " DECLARE(1, "f", "") IF_GRAPH), GARBLED},
        {ALONE(DECLARED BLOCKS(4000000000) IF_IN(2, "a.c")), GARBLED},
        {ALONE(DECLARED IF_GRAPH ARCS("2 3 0") IF_LINES("a.c")), GARBLED},
        {ALONE(DECLARED IF_GRAPH ARCS("1 5 0") IF_LINES("a.c")), GARBLED},
        {ALONE(DECLARED IF_GRAPH LINES("5 0 'a.c' 1")), GARBLED},
        {ALONE(DECLARED IF_GRAPH LINES("2 1")), GARBLED},
        {ALONE(DECLARED IF_GRAPH "[0x01450000 2 0 'a.c' 1]"), GARBLED},
        {ALONE(DECLARED IF_GRAPH "[0x01470000 2 65]" IF_LINES("a.c")), GARBLED},
        {ALONE(IF_NOTES "0 0 0 0"), GARBLED},
        {PAIR(DECLARED BLOCKS(4) ARCS("0 2 0") ARCS("2 3 1 3 1") ARCS("3 1 1") LINES("2 0 'a.c' 1"),
              DATA_START CALLED(1, "1 0") "0"),
         GARBLED},
        {ALONE(DECLARED BLOCKS(5) ARCS("0 2 4")), FAILS("the notes are cut short")},
        {ALONE(DECLARED IF_GRAPH), FAILS("the notes are cut short")},
        {ALONE(NOTES_OF(GCC_17, 7) "[0x01000000 1 2 3 'f' 0 'a.c' 1 1 4 1 9]"),
         FAILS("from gcc 17.1, and covtab reads those of gcc 8 to 16 and of clang; use a newer")});
}

#define STALE "the data are from another build than their notes; delete the .gcda files"

TEST(data_that_do_not_fit_are_refused)
{
    CHECK_BUILDS(
        1, {PAIR(IF_NOTES, DATA_OF(GCC_12, 8) CALLED(1, "5 0 2 0") "0"), FAILS("a.gcda: " STALE)},
        {PAIR(IF_NOTES, DATA_OF(GCC_14, 7) CALLED(1, "5 0 2 0") "0"), FAILS(STALE)},
        {PAIR(IF_NOTES, DATA_START CALLED(2, "5 0 2 0") "0"), FAILS(STALE)},
        {PAIR(IF_NOTES, DATA_START CALLED(1, "5 0") "0"), FAILS(STALE)},
        {PAIR(NOTES_OF(GCC_14, 7) IF_IN(1, "a.c"),
              DATA_OF(GCC_14, 7) CALLED(1, "5 0 2 0") "[0x01b10000 1 0 1 0] 0"),
         FAILS(STALE)},
        {PAIR(IF_NOTES, DATA_START CALLED(1, "5 0 2 0")), FAILS("a.gcda: the data are cut short")},
        {PAIR(IF_NOTES, DATA_START "[0x01000000 1 2 3] " CALLED(1, "5 0 2 0") "0"),
         FAILS("a.gcda: the data are garbled; delete the file")},
        {PAIR(IF_NOTES, DATA_START "0 0 " CALLED(1, "5 0 2 0") "0"), FAILS("data are garbled")},
        {PAIR(IF_NOTES, IF_NOTES), FAILS("data are garbled")},
        {PAIR(NOTES_OF(GCC_17, 7) IF_IN(1, "a.c"), DATA_OF(GCC_17, 7) CALLED(1, "5 0") "0"),
         FAILS("use a newer covtab")});
}

#define BOTH              \
    {"a.gcno", IF_NOTES}, \
    {                     \
        "a.gcda", IF_DATA \
    }
#define IDLE NOTES_START IF_IN(1, "idle.c")

TEST(an_object_is_read_once_however_it_is_named)
{
    CHECK_BUILDS(1, {{BOTH}, "a.gcno", HAS(RAN)}, {{BOTH}, "a.gcda", HAS(RAN)},
                 {{BOTH}, "a.gcda ./a.gcno . a.gcno", HAS(RAN)},
                 {{BOTH, {"._a.gcno", "1 2"}, {"a.o", "0x464c457f 0 0"}}, ".", HAS(RAN)},
                 {{{"a.bin", IF_NOTES}}, "a.bin", FAILS("are paired by their names")});
}

TEST(the_probes_of_build_systems_do_not_count)
{
    CHECK_BUILDS(
        1,
        {{BOTH,
          {"CMakeFiles/3.25/CompilerIdC/a-CMakeCCompilerId.gcno", IDLE},
          {"CMakeFiles/CMakeTmp/src.c.gcno", IDLE},
          {"a-conftest.gcda", IF_DATA}},
         ".",
         HAS(RAN)},
        {{BOTH, {"meson-private/sanitycheckc.exe-sanitycheckc.gcno", IDLE}}, ".", HAS(RAN)},
        {{BOTH, {"conftests.gcno", IDLE}}, ".", HAS(RAN IF_RECORDS("/w/idle.c", 0, 0, 0))});
}

#define TWO_NOTES(ident)                              \
    {"b/x/a.gcno", IF_NOTES},                         \
    {                                                 \
        "b/y/a.gcno", NOTES_START IF_IN(ident, "b.c") \
    }
#define FIRST_RAN HAS(RAN IF_RECORDS("/w/b.c", 0, 0, 0))

TEST(data_that_lie_elsewhere_find_their_notes)
{
    CHECK_BUILDS(
        1,
        {{{"b/a.gcno", IF_NOTES}, {"1/w/b/a.gcda", IF_DATA}, {"2/a.gcda", IF_DATA}},
         "2 b 1",
         HAS(IF_RECORDS("/w/a.c", 10, 4, 2))},
        {{TWO_NOTES(1), {"p/#w#b#x#a.gcda", IF_DATA}}, ".", FIRST_RAN},
        {{TWO_NOTES(2), {"p/a.gcda", IF_DATA}}, ".", FIRST_RAN},
        {{{"x/a.gcno", IF_NOTES}, {"y/a.gcno", IF_NOTES}, {"p/a.gcda", IF_DATA}}, ".", HAS(RAN)},
        {{TWO_NOTES(1), {"p/a.gcda", IF_DATA}}, ".", FAILS("and other notes alike; move them")},
        {{{"x/a.gcno", "0x67636e6f " GCC_12 " 7 0 '.' 1 " IF_IN(1, "a.c")},
          {"y/a.gcno", "0x67636e6f " GCC_12 " 7 0 '.' 1 " IF_IN(1, "a.c")},
          {"p/a.gcda", IF_DATA}},
         ".",
         FAILS("and other notes alike")},
        {{{"b/a.gcno", IF_NOTES}, {"p/a.gcda", ""}}, ".", NEVER_RAN, "the data are empty"},
        {{{"b/a.gcno", IF_NOTES}, {"p/a.gcda", DATA_OF(GCC_12, 8) "0"}}, ".", FAILS(STALE)},
        {{BOTH, {"gone.gcda", IF_DATA}},
         ".",
         FAILS("gone.gcda:0: error: these data have no notes")});
}

#define IN_TWO(header)                         \
    {                                          \
        {"a.gcno", IF_NOTES IF_IN(2, header)}, \
        {                                      \
            "a.gcda", IF_DATA                  \
        }                                      \
    }

TEST(the_headers_of_the_toolchain_are_left_out)
{
    CHECK_BUILDS(1,
                 {IN_TWO("/usr/include/stdlib.h"), ".", RAN,
                  "note: left out 1 header of the toolchain, such as /usr/include/stdlib.h"},
                 {IN_TWO("/opt/gcc/bin/../include/c++/14/vector"), ".", RAN, "left out 1 header"},
                 {IN_TWO("/usr/lib/llvm/x.h"), ".", RAN, "left out 1 header"},
                 {IN_TWO("/usr/include/stdlib.h"), "--external .",
                  HAS(IF_RECORDS("/usr/include/stdlib.h", 0, 0, 0) RAN)},
                 {{{"a.gcno", IF_NOTES IF_IN(2, "lib/gcc/x.h")},
                   {"a.gcda", IF_DATA},
                   {"lib/gcc/x.h", "0x20202020"}},
                  ".",
                  HAS(RAN IF_RECORDS("/w/lib/gcc/x.h", 0, 0, 0))});
}

/* A block that is attached to its line again and again would give it billions of branches. */
TEST(a_graph_cannot_make_the_work_explode)
{
    enum { COUNT = 3000 };
    struct buffer notes = {.allocator = &heap};
    buffer_append_string(&notes, DECLARED BLOCKS(4) ARCS("0 2 0") ARCS("3 1 0") "[0x01430000 2");
    for (size_t i = 0; i < COUNT; i++)
        buffer_append_string(&notes, " 3 0");
    buffer_append_string(&notes, "] [0x01450000 2");
    for (size_t i = 0; i < COUNT; i++)
        buffer_append_string(&notes, " 0 'a.c' 1");
    buffer_append_string(&notes, " 0 0]");
    check_build(&(struct build){ALONE(buffer_string(&notes)), FAILS("too many loops or branches")},
                (struct layout){false, 1});
    buffer_release(&notes);
}

/* Only clang's notes and all data have an end, but data show what gcc's notes have lost. A cut
 * among the lines of gcc's last function cannot be seen if it falls between two records. */
static void check_every_cut(const char *stem, bool cuts_notes, size_t most_unseen)
{
    char path[512];
    struct buffer halves[2];
    const char *const names[] = {"a.gcda", "a.gcno"};
    enter_scratch_folder();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        snprintf(path, sizeof path, OBJECTS "%s%s", stem, names[i] + 1);
        halves[i] = read_file(path);
        write_file(names[i], buffer_slice(&halves[i]));
    }
    struct trial whole = {0};
    run_covtab(&whole, "merge --no-markers --format lcov a.gcno");
    size_t unseen = 0;
    for (size_t length = 1; length < halves[cuts_notes].length; length++) {
        struct trial run = {0};
        write_file(names[cuts_notes], slice_head(buffer_slice(&halves[cuts_notes]), length));
        run_covtab(&run, "merge -j1 --no-markers --format lcov a.gcno");
        if (run.status == COVTAB_ERROR_INPUT)
            assert_true(run.out.length == 0 &&
                        slice_contains(buffer_slice(&run.messages), SLICE("cut short")));
        else
            unseen += !slice_equal(buffer_slice(&run.out), buffer_slice(&whole.out));
        run_release(&run);
    }
    assert_in_range(unseen, 0, most_unseen);
    run_release(&whole);
    buffer_release(&halves[0]);
    buffer_release(&halves[1]);
}

TEST(a_cut_that_loses_anything_is_refused)
{
    check_every_cut("gcc12-c-s390x/main", false, 0);
    check_every_cut("gcc8-c/main", false, 0);
    check_every_cut("clang14-c/main", false, 0);
    check_every_cut("clang14-c/main", true, 0);
    check_every_cut("gcc12-empty-run/empty_run", true, 5);
}

RUN_TESTS(cmocka_unit_test(counters_give_every_line_and_branch),
          cmocka_unit_test(lengths_count_words_up_to_gcc_11),
          cmocka_unit_test(garbled_notes_are_refused),
          cmocka_unit_test(data_that_do_not_fit_are_refused),
          cmocka_unit_test(an_object_is_read_once_however_it_is_named),
          cmocka_unit_test(the_probes_of_build_systems_do_not_count),
          cmocka_unit_test(data_that_lie_elsewhere_find_their_notes),
          cmocka_unit_test(the_headers_of_the_toolchain_are_left_out),
          cmocka_unit_test(a_graph_cannot_make_the_work_explode),
          cmocka_unit_test(a_cut_that_loses_anything_is_refused))
