#include "support/scenario.h"
#include "support/transcript.h"

#define AS_LCOV(text) {{"in", (text)}}, "merge --format lcov in"
#define WRITTEN(records) "TN:\n" SECTION("a.c", records)
#define NO_FUNCTIONS "FNF:0\nFNH:0\n"
#define NO_LINES "LF:0\nLH:0\n"

TEST(records_come_in_any_order_and_add_up)
{
    CHECK_SCENARIOS(
        {AS_LCOV(SECTION("a.c", "DA:9,1\nFNA:7,2,f\nDA:4000000000,1e2,sum\n  DA:9, 2\r\n# "
                                "note\n\nFNL:7,3,5\nFNDA:1,f\n")),
         GIVES(WRITTEN(
             "FN:3,5,f\nFNDA:3,f\nFNF:1\nFNH:1\nDA:9,3\nDA:4000000000,100,sum\nLF:2\nLH:2\n"))},
        {AS_LCOV(SECTION(
             "a.c", "BRDA:1,0,b,-\nBRDA:1,e0,a, "
                    "b,1\nBRDA:1,0,10,-\nBRDA:1,fU0,9,2\nBRDA:1,0,10,0\nBRDA:1,0,4294967295,1\n")),
         GIVES(WRITTEN(NO_FUNCTIONS "BRDA:1,fU0,9,2\nBRDA:1,0,10,0\nBRDA:1,0,4294967295,1\nBRDA:1,"
                                    "e0,a, b,1\nBRDA:1,0,b,-\nBRF:4\nBRH:2\n" NO_LINES))},
        {AS_LCOV(SECTION("a.c", "MCDC:2,2,f,0,1,y\nMCDC:2,2,t,1,1,x, z\nMCDC:2,U2,t,1,0,w\n")),
         GIVES(WRITTEN(NO_FUNCTIONS "MCDC:2,U2,t,1,0,w\nMCDC:2,2,t,1,1,x, z\nMCDC:2,2,f,0,1,x, "
                                    "z\nMCF:2\nMCH:1\n" NO_LINES))},
        {AS_LCOV(SECTION("a.c", "FN:3,9,12,f\nDA:3,0\n")),
         GIVES(WRITTEN("FN:3,9,12,f\nFNDA:0,12,f\nFNF:1\nFNH:0\nDA:3,0\nLF:1\nLH:0\n"))},
        {AS_LCOV(SECTION("./ a.c / /", "")), GIVES(WRITTEN(NO_FUNCTIONS NO_LINES))},
        {AS_LCOV("TN:\n"), GIVES("TN:\n")},
        {ONE_INPUT("SF:a.c\nFNDA:1,f\nend_of_record\xef\xbb\xbfTN:\n" SECTION(
             "a.c", "FNDA:2,f\n") "TN:\n"),
         GIVES("f\t3\ta.c\n")});
}

TEST(what_real_producers_write_is_read)
{
    CHECK_SCENARIOS(
        {AS_LCOV(SECTION("a.c", "DA:8,=====\nBRDA:8,None,0,NaN\nFN:-1,f\nFN:undefined,g\nFNDA:2,"
                                "g\nDA:undefined,1\nBRDA:undefined,1,0,1\n")),
         GIVES_AND_SAYS(
             WRITTEN("FNDA:0,f\nFNDA:2,g\nFNF:2\nFNH:1\nBRDA:8,0,0,0\nBRF:1\nBRH:0\nDA:8,0\nLF:"
                     "1\nLH:0\n"),
             "in:7: warning: a count that the tool could not place on a line is left out")},
        {ONE_INPUT(SECTION("\\\\?\\C:\\a.c", "FNDA:1,f\n") SECTION("C:\\a.c", "FNDA:1,f\n")
                       SECTION("\\\\?\\UNC\\host\\b.c", "FNDA:1,g\n")),
         GIVES("f\t2\tC:/a.c\ng\t1\t/host/b.c\n")},
        {ONE_INPUT(SECTION("file:///my%20app/100%.c", "FNDA:1,f\n")
                       SECTION("file://localhost/C:/b.c", "FNDA:1,g\n")),
         GIVES("f\t1\t/my app/100%.c\ng\t1\tC:/b.c\n")},
        {AS_LCOV(SECTION("a.c", "BRDA:7,0,if,1\nBRDA:7,0,else,2\nBRDA:7,0,if,0\nBRDA:8,0,if,3\n")
                     SECTION("a.c", "BRDA:7,0,if,10\n")),
         GIVES(WRITTEN(NO_FUNCTIONS "BRDA:7,0,else,2\nBRDA:7,0,if,11\nBRDA:7,0,if,0\nBRDA:8,0,if,"
                                    "3\nBRF:4\nBRH:3\n" NO_LINES))});
}

#define TOTAL(figures) "a.c\t" figures "\t\t\t\nTOTAL\t" figures "\t\t\t\n"
#define SUMMARY_OF(text) {{"in", (text)}}, "summary --no-header in"

TEST(what_is_not_listed_is_unknown_and_stays_so)
{
#define BUN SECTION("a.c", "FNF:4\nFNH:3\nDA:1,1\n")
#define LINES_GATE(...) \
    {{"in", SECTION("b.c", "DA:1,1\n") __VA_ARGS__}}, "check --no-header --fail-under-lines 1 in"
    CHECK_SCENARIOS(
        {SUMMARY_OF(BUN), GIVES(TOTAL("3\t4\t75.0\t1\t1\t100.0\t\t\t"))},
        {SUMMARY_OF(BUN BUN), GIVES(TOTAL("\t\t\t1\t1\t100.0\t\t\t"))},
        {AS_LCOV(BUN), GIVES(WRITTEN("FNF:4\nFNH:3\nDA:1,1\nLF:1\nLH:1\n"))},
        {AS_LCOV(BUN BUN), GIVES(WRITTEN("# covtab: unknown functions\nDA:1,2\nLF:1\nLH:1\n"))},
        {LINES_GATE(SECTION("a.c", FUNCTION(1, 1, "f"))), IS_REFUSED("a.c")},
        {LINES_GATE(SECTION("a.c", "FNDA:1,f\n" NO_LINES)), IS_REFUSED("a.c")},
        {LINES_GATE(SECTION("a.c", "# covtab: unknown lines\n")), IS_REFUSED("a.c")},
        {LINES_GATE(SECTION("a.c", FUNCTION(1, 1, "f") NO_LINES)),
         GIVES("pass\tTOTAL\tlines\t1\t1\t100.0\t1.0\n")});
}

TEST(one_name_on_several_lines_is_several_functions)
{
#define CLOSURE(hash) "_ZN1m28_$u7b$$u7b$closure$u7d$$u7d$17h0123456789abcde" #hash "E"
    CHECK_SCENARIOS(
        {ONE_INPUT(SECTION(
             "a.js",
             "FN:9,add\nFN:2,add\nFN:5,add\nFNDA:9,add\nFNDA:2,add\nFNDA:5,add\nFNDA:1,other\n")),
         GIVES("add [3]\t9\ta.js\nadd [2]\t5\ta.js\nadd\t2\ta.js\nother\t1\ta.js\n")},
        {ONE_INPUT(SECTION("a.rs", FUNCTION(9, 1, CLOSURE(0)) FUNCTION(4, 2, CLOSURE(1))
                                       FUNCTION(4, 4, CLOSURE(2)))),
         GIVES("m::{{closure}}\t6\ta.rs\nm::{{closure}} [2]\t1\ta.rs\n")},
        {AS_LCOV(SECTION("a.c", FUNCTION(9, 1, CLOSURE(0)) FUNCTION(4, 2, CLOSURE(1)) "DA:4,2\n")),
         GIVES(WRITTEN("FN:4," CLOSURE(1) "\nFN:9," CLOSURE(0) "\nFNDA:2," CLOSURE(
             1) "\nFNDA:1," CLOSURE(0) "\nFNF:2\nFNH:2\nDA:4,2\nLF:1\nLH:1\n"))});
}

TEST(doubtful_records_are_used_with_a_warning)
{
    CHECK_SCENARIOS(
        {ONE_INPUT(SECTION("a.c", "XY:1\nFNDA:1,f\nXY:2\n")),
         GIVES_AND_SAYS("f\t1\ta.c\n",
                        "in:2: warning: records of the unknown type XY are left out (1 more")},
        {ONE_INPUT(SECTION("a.c", "FNDA:-1,f\n")),
         GIVES_AND_SAYS("f\t0\ta.c\n", "in:2: warning: the negative count -1")},
        {ONE_INPUT(SECTION("a.c", "DA:1,1e19\nDA:1,1e19\n")), GIVES_AND_SAYS("", "64-bit maximum")},
        {{{"a", SECTION("a.c", "BRDA:3,0,0,1\n")}, {"b", SECTION("a.c", "BRDA:3,1,0,1\n")}},
         "merge --no-header a b",
         GIVES_AND_SAYS("", "such as a.c:3: inputs number them differently")},
        {{{"a", SECTION("a.c", "BRDA:3,0,0,1\n")},
          {"b", SECTION("a.c", "BRDA:3,0,0,1\nBRDA:3,0,1,1\n")}},
         "merge --no-header a b",
         GIVES("")});
}

TEST(a_garbled_tracefile_is_refused_with_its_line)
{
#define WITH_RECORD(record) ONE_INPUT(SECTION("a.c", "DA:1,1\n" record "\n"))
    CHECK_SCENARIOS(
        {WITH_RECORD("DA:2"), IS_REFUSED("in:3: error: malformed record; expected DA:")},
        {WITH_RECORD("DA:5000000000,1"), IS_REFUSED("below 2^32")},
        {WITH_RECORD("DA:2,1TN:"), IS_REFUSED("in:3: error: the count '1TN:'")},
        {WITH_RECORD("FN:f"), IS_REFUSED("expected FN:")},
        {WITH_RECORD("FNDA:1,"), IS_REFUSED("in:3: error: the record names no function")},
        {WITH_RECORD("FNL:0"), IS_REFUSED("expected FNL:")},
        {WITH_RECORD("FNA:x,1,f"), IS_REFUSED("expected FNA:")},
        {WITH_RECORD("FNA:1,1,f"), IS_REFUSED("in:3: error: FNA has the index 1")},
        {WITH_RECORD("BRDA:1,0,1"), IS_REFUSED("expected BRDA:")},
        {WITH_RECORD("MCDC:1,2,x,1,0,a"), IS_REFUSED("expected MCDC:")},
        {WITH_RECORD("MCDC:1,2,t,1"), IS_REFUSED("expected MCDC:")},
        {WITH_RECORD("12,3"), IS_REFUSED("in:3: error: '12,3' is no tracefile record")},
        {WITH_RECORD("SF:b.c"),
         IS_REFUSED("in:3: error: the section from line 1 has no end_of_record")},
        {ONE_INPUT("DA:1,1\n" SECTION("a.c", "")),
         IS_REFUSED("in:1: error: DA comes before any SF")},
        {ONE_INPUT("SF:a.c\nDA:1,1\n"), IS_REFUSED("in:2: error: the section from line 1")});
}

TEST(a_hole_of_zeros_is_an_error_wherever_it_lies)
{
    static const char *const places[][2] = {
        {"FNDA:1,f", "g"}, {"BRDA:1,0,a", "b,1"}, {"end_of_record\nSF:a", "b"}};
    enter_scratch_folder();
    for (size_t lines = 1; lines < 100000; lines *= 60000) {
        EACH (place, places) {
            struct buffer text = {.allocator = &heap};
            buffer_append_string(&text, "SF:a.c\n");
            for (size_t i = 0; i < lines; i++)
                buffer_append_string(&text, "DA:1,1\n");
            buffer_print(&text, "%s%c%s\nend_of_record\n", (*place)[0], '\0', (*place)[1]);
            write_file("folder/in", buffer_slice(&text));
            text.length = 0;
            buffer_print(&text, "in:%zu: error: the report holds a NUL",
                         lines + 2 + slice_has(slice_from((*place)[0]), '\n'));
            struct trial run = {0};
            run_covtab(&run, "merge folder");
            assert_int_equal(run.status, COVTAB_ERROR_INPUT);
            assert_true(slice_contains(buffer_slice(&run.messages), buffer_slice(&text)));
            run_release(&run);
            buffer_release(&text);
        }
    }
}

extern const struct format lcov_format;

static void append_digits(struct buffer *text, uint64_t *seed, size_t usual, size_t most)
{
    for (size_t count = random_below(seed, 16) ? usual : 1 + random_below(seed, most); count > 0;
         count--)
        buffer_append_byte(text, (char)('0' + random_below(seed, 10)));
}

/* Mostly plain records of any widths, some of them a byte away from that. */
static void append_counters(struct buffer *text, uint64_t *seed)
{
    static const char odd[] = "-,e\r\n :/9";
    size_t width = 1 + random_below(seed, 7), start = text->length;
    bool is_branch = random_below(seed, 2);
    for (size_t count = random_below(seed, 40); count > 0; count--) {
        buffer_append_string(text, is_branch ? "BRDA:" : "DA:");
        append_digits(text, seed, width, 9);
        for (int field = 0; field < 2 * is_branch; field++) {
            buffer_append_string(text, field == 0 && random_below(seed, 8) == 0 ? ",e" : ",");
            append_digits(text, seed, 1, 6);
        }
        buffer_append_byte(text, ',');
        if (is_branch && random_below(seed, 4) == 0)
            buffer_append_byte(text, '-');
        else
            append_digits(text, seed, 1 + random_below(seed, 10), 20);
        buffer_append_byte(text, '\n');
    }
    if (text->length > start && random_below(seed, 8) == 0)
        text->bytes[start + random_below(seed, text->length - start)] =
            odd[random_below(seed, sizeof odd - 1)];
}

/* A record with a blank at its end takes no short cut. */
TEST(short_cuts_give_what_the_grammar_does)
{
    uint64_t seed = 5;
    for (int round = 0; round < 3000; round++) {
        struct buffer text = {.allocator = &heap}, spaced = text;
        buffer_append_string(&text, "SF:a.c\nDA:1,1\nBRDA:1,0,0,1\n");
        for (int run = 0; run < 4; run++)
            append_counters(&text, &seed);
        buffer_append_string(&text, "\nend_of_record\n");
        for (struct cut line = {.after = buffer_slice(&text)};
             (line = slice_cut(line.after, '\n')).found;)
            buffer_print(&spaced, "%.*s \n", SLICE_ARGS(line.before));
        struct buffer given[] = {
            transcribe(&test_runtime, &lcov_format, buffer_slice(&spaced), SIZE_MAX),
            transcribe(&test_runtime, &lcov_format, buffer_slice(&text), SIZE_MAX),
            transcribe(&test_runtime, &lcov_format, buffer_slice(&text), 700)};
        expect_text(buffer_string(&text), buffer_slice(&given[1]), buffer_slice(&given[2]));
        if (slice_contains(buffer_slice(&given[1]),
                           SLICE("source a.c"))) /* errors quote the blank */
            expect_text(text.bytes, buffer_slice(&given[1]), buffer_slice(&given[0]));
        EACH (one, given)
            buffer_release(one);
        buffer_release(&text);
        buffer_release(&spaced);
    }
}

RUN_TESTS(cmocka_unit_test(short_cuts_give_what_the_grammar_does),
          cmocka_unit_test(records_come_in_any_order_and_add_up),
          cmocka_unit_test(what_real_producers_write_is_read),
          cmocka_unit_test(what_is_not_listed_is_unknown_and_stays_so),
          cmocka_unit_test(one_name_on_several_lines_is_several_functions),
          cmocka_unit_test(doubtful_records_are_used_with_a_warning),
          cmocka_unit_test(a_garbled_tracefile_is_refused_with_its_line),
          cmocka_unit_test(a_hole_of_zeros_is_an_error_wherever_it_lies))
