/* The JSON tokenizer, and how the reports in JSON are told from other JSON. */
#include "read/records.h"

#define OPEN "{\"meta\":{\"branch_coverage\":true},"
#define LINES "\"executed_lines\":[1],\"missing_lines\":[]"
#define NAMED(path) OPEN "\"files\":{\"" path "\":{" LINES "}}}"
#define REPORT NAMED("a")
#define BESIDE(value) OPEN "\"other\":" value ",\"files\":{\"a\":{" LINES "}}}"
#define MISSING(lines) OPEN "\"files\":{\"a\":{\"executed_lines\":[],\"missing_lines\":" lines "}}}"
#define COUNTED(count)                                                                    \
    "{\"a\":{\"statementMap\":{\"0\":{\"start\":{\"line\":1}}},\"f\":{},\"b\":{},\"s\":{" \
    "\"0\":" count "}}}"

TEST(every_spelling_of_json_is_read)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {"\xef\xbb\xbf\r\n{ \"files\"\t:\r\n{\"a\" : {\"executed_lines\" : [ 1 , 2.0 ,\n3e0 ] ,"
         "                                   \"missing\\u005flines\" : [ ] } } }\n",
         HAS("SF:a DA:1,1 DA:2,1 DA:3,1 ")},
        {NAMED("\\/\\\"\\u00E4\\u20ac\\ud83d\\ude00"),
         HAS("SF:/\"\xc3\xa4\xe2\x82\xac\xf0\x9f\x98\x80 DA:1,1 ")},
        {NAMED("\\udce4\\ud83d."), HAS("SF:\xe4\xef\xbf\xbd. DA:1,1 ")},
        {NAMED("C:\\\\a folder with a long name\\\\a"),
         HAS("SF:C:/a folder with a long name/a DA:1,1 ")},
        {REPORT "\n\xef\xbb\xbf" REPORT REPORT, HAS("SF:a DA:1,3 ")});
}

TEST(a_value_of_any_shape_is_skipped)
{
    enter_scratch_folder();
    CHECK_READINGS({BESIDE("-1.5e+3"), HAS("SF:a DA:1,1 ")},
                   {BESIDE("\"\\\"} and more than sixteen bytes \\\\\""), HAS("SF:a DA:1,1 ")},
                   {BESIDE("[{\"]\":\"}\\\"[\\\\\"},[[],null,\"a text that runs on past the end of "
                           "a window of sixty-four bytes ]]]]]]]]]]]]]]]]]]]]]]]]]]]\"]]"),
                    HAS("SF:a DA:1,1 ")});
}

TEST(a_count_is_clamped_or_refused)
{
    enter_scratch_folder();
    CHECK_READINGS({COUNTED("18446744073709551614"), HAS("SF:a DA:1,18446744073709551614 ")},
                   {COUNTED("1e+21"), "SF:a DA:1,18446744073709551615 ", "does not fit 64 bits"},
                   {COUNTED("-2"), "SF:a DA:1,0 ", "negative count"},
                   {COUNTED("0.5"), FAILS("expected a count")},
                   {COUNTED("\"1\""), FAILS("expected a count")},
                   {COUNTED("nil"), FAILS("expected null")});
}

TEST(damage_is_an_error_with_its_line_its_byte_and_the_command)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {OPEN "\n\n\"files\":[]}",
         FAILS("in:3: error: at byte 43, the JSON is garbled or of an unknown shape: expected an "
               "object; write the report again with `coverage json`")},
        {MISSING("{}"), FAILS("expected an array")}, {MISSING("[1 2]"), FAILS("',' or ']'")},
        {MISSING("[1,]"), FAILS("expected a line")}, {MISSING("[1] 2"), FAILS("',' or '}'")},
        {MISSING("[4294967295]"), FAILS("below 2^32")}, {OPEN "files:{}}", FAILS("expected a key")},
        {OPEN "\"files\" {}}", FAILS("expected ':'")}, {BESIDE(""), FAILS("expected a value")},
        {NAMED("\\x"), FAILS("unknown escape")}, {NAMED("\\u00g0"), FAILS("unknown escape")},
        {NAMED("\\u0000"), FAILS("or NUL")}, {REPORT "Wrote JSON", FAILS("expected an object")});
}

static void expect_reading_of_many(const char *start, char byte, size_t count, const char *end,
                                   const char *records, const char *message)
{
    struct buffer text = {.allocator = &heap};
    buffer_print(&text, OPEN "%*s%s", 2 * HEAD_SIZE, "", start);
    buffer_append_repeated(&text, byte, count);
    buffer_append_string(&text, end);
    expect_reading(buffer_slice(&text), records, message);
    buffer_release(&text);
}

TEST(a_hole_of_zeros_is_an_error_wherever_it_lies)
{
    enter_scratch_folder();
    expect_reading_of_many("", '\0', 100, "\"files\":{}}", FAILS("NUL byte"));
    expect_reading_of_many("\"fi", '\0', 100, "les\":{}}", FAILS("NUL byte"));
    expect_reading_of_many("\"x\":\"", '\0', 100, "\",\"files\":{}}", FAILS("NUL byte"));
    expect_reading_of_many("\"x\":[", '\0', 100, "],\"files\":{}}", FAILS("NUL byte"));
}

TEST(nesting_has_a_limit_and_a_text_that_is_skipped_has_none)
{
    enter_scratch_folder();
    expect_reading_of_many("\"x\":", '[', 300, "", FAILS("more than 256 deep"));
    expect_reading_of_many("\"x\":\"", 'x', 17 << 20, "\",\"files\":{\"a\":{" LINES "}}}",
                           HAS("SF:a DA:1,1 "));
    expect_reading_of_many("\"", 'x', 17 << 20, "\":1}", FAILS("longer than 16 MB"));
}

TEST(a_report_that_is_cut_at_any_byte_is_refused_even_in_a_folder)
{
    static const char *const reports[] = {
        BESIDE("[\"\\\"\"]"), COUNTED("12"),
        ("{\"data\":[{\"files\":[{\"filename\":\"a\",\"segments\":[[1,1,1,true,true,false],"
         "[2,1,0,false,false,false]]}]}],\"version\":\"2.0.1\"}")};
    EACH (report, reports)
        expect_refusal_wherever_cut("all/coverage.json", *report);
}

#define IN_FOLDER(text)                                                                \
    {{"all/other.json", text}, {"all/run.info", SECTION("a.c", FUNCTION(1, 1, "f"))}}, \
        "merge --no-header all"

TEST(json_without_lines_is_passed_over_in_a_folder)
{
    CHECK_SCENARIOS(
        {IN_FOLDER("{\"name\":\"shop\",\"files\":[\"a\"],\"data\":[]}"), GIVES("f\t1\ta.c\n")},
        {IN_FOLDER("{\"total\":{\"lines\":{\"pct\":50}}}"), GIVES("f\t1\ta.c\n")},
        {IN_FOLDER("{\"result\":[{\"scriptId\":\"1\"}]}"), GIVES("f\t1\ta.c\n")},
        {IN_FOLDER("{\"unfinished\":"), GIVES("f\t1\ta.c\n")},
        {ONE_INPUT("{\"total\":{\"lines\":{\"pct\":50}}}"), IS_REFUSED("coverage-final.json")},
        {{{"all/a.json", "{\"gcovr/format_version\":\"0.6\",\"files\":[]}"}},
         "merge all",
         IS_REFUSED("gcovr -a FILE")});
}

TEST(a_report_after_other_text_is_refused_unless_it_is_quoted)
{
    CHECK_SCENARIOS({IN_FOLDER("> shop@1.0 coverage\n\n" REPORT), IS_REFUSED("text precedes")},
                    {{{"all/a.xml", "Generating\n<coverage><packages/></coverage>"}},
                     "merge all",
                     IS_REFUSED("text precedes")},
                    {ONE_INPUT("ok shop 0.1s\nmode: set\n"), IS_REFUSED("text precedes")},
                    {{{"all/README.md", "```\n" REPORT "\n```\n"},
                      {"all/run.info", SECTION("a.c", FUNCTION(1, 1, "f"))}},
                     "merge --no-header all",
                     GIVES("f\t1\ta.c\n")});
}

RUN_TESTS(cmocka_unit_test(a_report_after_other_text_is_refused_unless_it_is_quoted),
          cmocka_unit_test(every_spelling_of_json_is_read),
          cmocka_unit_test(a_value_of_any_shape_is_skipped),
          cmocka_unit_test(a_count_is_clamped_or_refused),
          cmocka_unit_test(damage_is_an_error_with_its_line_its_byte_and_the_command),
          cmocka_unit_test(a_hole_of_zeros_is_an_error_wherever_it_lies),
          cmocka_unit_test(nesting_has_a_limit_and_a_text_that_is_skipped_has_none),
          cmocka_unit_test(a_report_that_is_cut_at_any_byte_is_refused_even_in_a_folder),
          cmocka_unit_test(json_without_lines_is_passed_over_in_a_folder))
