/* Seeded random runs of one program, merged by covtab and by arrays. */
#include "support/scenario.h"

#include "base/scan.h"

#include <stdio.h>
#include <stdlib.h>

enum { SHARDS = 4, SOURCES = 40, FUNCTIONS = 150, BRANCHES = 2, NAME_SIZE = 64 };

struct tally {
    uint64_t count;
    bool present, evaluated;
};

struct naive_function {
    char name[NAME_SIZE];
    size_t source;
    struct tally calls, line, branches[BRANCHES];
    uint64_t section; /* the last that had it */
};

static struct naive_function program[SOURCES][FUNCTIONS];

static uint64_t add_to(struct tally *tally, uint64_t *seed)
{
    uint64_t count =
        random_below(seed, 3) ? 0 : 1 + random_below(seed, (size_t)1 << random_below(seed, 31));
    *tally = (struct tally){tally->count + count, true, true};
    return count;
}

/* Function N starts on line N + 1. Inputs write its symbol, or else its name. */
static void append_function(struct buffer *out, size_t source, size_t number, uint64_t section,
                            uint64_t *seed)
{
    struct naive_function *function = &program[source][number];
    static const char *const odd_names[] = {"=a,", "\"b\" ", "'-; ", "gr\xf6\xdf|"};
    char symbol[NAME_SIZE];
    function->source = source;
    if (number % 5 < COUNT_OF(odd_names) && number % 3 == 0) {
        snprintf(function->name, NAME_SIZE, "%s%zu", odd_names[number % 5], number);
        memcpy(symbol, function->name, NAME_SIZE);
    } else {
        snprintf(function->name, NAME_SIZE, "space::f%03zu(int, char)", number);
        snprintf(symbol, NAME_SIZE,
                 random_below(seed, 4) ? "_ZN5space4f%03zuEic" : "space::f%03zu(int,  char)",
                 number);
    }
    buffer_print(out, "DA:%zu,%llu\n", number + 1,
                 (unsigned long long)add_to(&function->line, seed));
    buffer_print(out, "FN:%zu,%s\nFNDA:%llu,%s\n", number + 1, symbol,
                 (unsigned long long)add_to(&function->calls, seed), symbol);
    /* A label that came again in one section would be another branch. */
    bool has_branches = function->section != section;
    function->section = section;
    for (size_t branch = 0; has_branches && branch < BRANCHES; branch++) {
        function->branches[branch].present = true;
        buffer_print(out, "BRDA:%zu,0,%s,", number + 1, branch ? "jump, far" : "0");
        if (random_below(seed, 2))
            buffer_print(out, "%llu\n",
                         (unsigned long long)add_to(&function->branches[branch], seed));
        else
            buffer_append_string(out, "-\n");
    }
}

/* Each shard is large enough to take several blocks. */
static void write_shards(uint64_t seed)
{
    memset(program, 0, sizeof program);
    enter_scratch_folder();
    for (int shard = 0; shard < SHARDS; shard++) {
        struct buffer out = {.allocator = &heap};
        for (int section = 0; section < SOURCES; section++) {
            size_t source = random_below(&seed, SOURCES),
                   count = random_below(&seed, section == 7 ? 6000 : 200);
            buffer_print(&out, "SF:%s/%02zu.c\n", random_below(&seed, 2) ? "/src" : "\\.\\src",
                         source);
            while (count-- > 0)
                append_function(&out, source, random_below(&seed, FUNCTIONS),
                                (uint64_t)(shard * SOURCES + section) + 1, &seed);
            buffer_append_string(&out, "end_of_record\n");
        }
        write_file((char[]){(char)('a' + shard), '\0'}, buffer_slice(&out));
        buffer_release(&out);
    }
}

static struct buffer output_of(const char *command_line, struct slice standard_input)
{
    struct trial run = {.standard_input = standard_input};
    run_covtab(&run, command_line);
    if (run.status != COVTAB_OK || run.messages.length > 0)
        fail_msg("%s: %.*s", command_line, SLICE_ARGS(buffer_slice(&run.messages)));
    buffer_release(&run.messages);
    return run.out;
}

static void expect_output(const char *command_line, struct slice standard_input,
                          const struct buffer *expected)
{
    struct buffer actual = output_of(command_line, standard_input);
    expect_text(command_line, buffer_slice(&actual), buffer_slice(expected));
    buffer_release(&actual);
}

static int most_hits_first(const void *first, const void *second)
{
    const struct naive_function *a = first, *b = second;
    if (a->calls.count != b->calls.count)
        return a->calls.count > b->calls.count ? -1 : 1;
    return strcmp(a->name, b->name) ? strcmp(a->name, b->name) : (int)a->source - (int)b->source;
}

static void expect_counters(void)
{
    struct buffer expected = {.allocator = &heap},
                  actual = output_of("merge --format lcov a b c d", SLICE(""));
    EACH (source, program) {
        for (size_t i = 0; i < FUNCTIONS; i++) {
            for (size_t branch = 0; branch < BRANCHES && (*source)[i].line.present; branch++) {
                const struct tally *tally = &(*source)[i].branches[branch];
                buffer_print(&expected, "BRDA:%zu,0,%s,", i + 1, branch ? "jump, far" : "0");
                buffer_print(&expected, tally->evaluated ? "%llu\n" : "-\n",
                             (unsigned long long)tally->count);
            }
        }
        for (size_t i = 0; i < FUNCTIONS; i++) {
            if ((*source)[i].line.present)
                buffer_print(&expected, "DA:%zu,%llu\n", i + 1,
                             (unsigned long long)(*source)[i].line.count);
        }
    }
    struct slice rest = buffer_slice(&expected);
    for (struct cut line = {.after = buffer_slice(&actual)};
         (line = slice_cut(line.after, '\n')).found;) {
        if (slice_starts_with(line.before, SLICE("DA:")) ||
            slice_starts_with(line.before, SLICE("BRDA:")))
            assert_true(slice_take(&rest, line.before) && slice_take(&rest, SLICE("\n")));
    }
    assert_int_equal(rest.length, 0);
    buffer_release(&expected);
    buffer_release(&actual);
}

TEST(a_merge_equals_that_of_a_naive_model)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        write_shards(seed);
        expect_counters();
        struct naive_function *all = &program[0][0];
        qsort(all, SOURCES * FUNCTIONS, sizeof *all, most_hits_first);
        struct buffer expected = {.allocator = &heap};
        for (const struct naive_function *function = all; function < all + SOURCES * FUNCTIONS;
             function++) {
            bool quoted = function->name[0] == '"';
            if (function->calls.present)
                buffer_print(&expected, "%s%s%s\t%llu\t/src/%02zu.c\n", quoted ? "\"\"\"b\"\"" : "",
                             function->name + (quoted ? 3 : 0), quoted ? "\"" : "",
                             (unsigned long long)function->calls.count, function->source);
        }
        expect_output("merge --no-header a b c d", SLICE(""), &expected);
        buffer_release(&expected);
    }
}

static struct buffer all_in_one(void)
{
    struct buffer all = {.allocator = &heap};
    for (int shard = 0; shard < SHARDS; shard++) {
        struct buffer text = read_file((char[]){(char)('a' + shard), '\0'});
        buffer_append(&all, buffer_slice(&text));
        buffer_release(&text);
    }
    return all;
}

TEST(order_threads_and_pipes_change_nothing)
{
    static const char *const reports[] = {"merge --format lcov", "merge --format json --fold",
                                          "summary --by scope"};
    static const char *const ways[] = {"-j2 d c b a", "-j7 b d a c", "-j3 .", "-j1 -",
                                       "-j5 --keep-going -"};
    write_shards(4);
    struct buffer all = all_in_one();
    EACH (report, reports) {
        char command_line[100];
        snprintf(command_line, sizeof command_line, "%s -j1 a b c d", *report);
        struct buffer expected = output_of(command_line, SLICE(""));
        EACH (way, ways) {
            snprintf(command_line, sizeof command_line, "%s %s", *report, *way);
            expect_output(command_line, buffer_slice(&all), &expected);
        }
        buffer_release(&expected);
    }
    buffer_release(&all);
}

TEST(each_format_reads_back_and_merges_in_stages)
{
    static const char *const formats[] = {"tsv", "csv", "lcov"};
    write_shards(5);
    EACH (format, formats) {
        char once[64], first[64], second[64], again[64];
        snprintf(once, sizeof once, "merge --format %s a b c d", *format);
        snprintf(first, sizeof first, "merge --format %s a c", *format);
        snprintf(second, sizeof second, "merge --format %s -j4 d - b", *format);
        snprintf(again, sizeof again, "merge --format %s -j4 -", *format);
        struct buffer expected = output_of(once, SLICE("")), stage = output_of(first, SLICE(""));
        expect_output(second, buffer_slice(&stage), &expected);
        expect_output(again, buffer_slice(&expected), &expected);
        buffer_release(&expected);
        buffer_release(&stage);
    }
}

TEST(the_first_error_of_a_shared_file_is_the_one_told)
{
    write_shards(6);
    struct buffer all = all_in_one(), message = {.allocator = &heap};
    for (size_t at = all.length - 1; at > all.length / 3; at -= all.length / 7) {
        at += slice_cut_text(slice_skip(buffer_slice(&all), at - 1000), SLICE("\nDA:"))
                  .before.length -
              1000;
        all.bytes[at + 4] = 'x';
        message.length = 0;
        buffer_print(&message, "(standard input):%zu: error",
                     scan_count(slice_head(buffer_slice(&all), at), '\n') + 2);
        struct trial run = {.standard_input = buffer_slice(&all)};
        run_covtab(&run, "merge -j4");
        assert_true(slice_starts_with(buffer_slice(&run.messages), buffer_slice(&message)));
        run_release(&run);
    }
    buffer_release(&all);
    buffer_release(&message);
}

RUN_TESTS(cmocka_unit_test(a_merge_equals_that_of_a_naive_model),
          cmocka_unit_test(order_threads_and_pipes_change_nothing),
          cmocka_unit_test(each_format_reads_back_and_merges_in_stages),
          cmocka_unit_test(the_first_error_of_a_shared_file_is_the_one_told))
