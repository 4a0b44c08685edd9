/* Coverage data that covtab does not read stops a search, and what only looks like it does not. */
#include "read/records.h"

struct stranger {
    const char *path, *text;
    const char *message; /* NULL if the file is passed over in silence */
};

/* The file lies in a folder of its own, so the sound report is not its conversion. */
static void check_search(const char *path, struct slice text, const char *message)
{
    struct trial run = {0};
    enter_scratch_folder();
    write_file("run.info", SLICE(SECTION("a.c", "DA:1,1\n")));
    write_file(path, text);
    run_covtab(&run, "summary .");
    struct slice messages = buffer_slice(&run.messages);
    if (run.status != (message ? COVTAB_ERROR_INPUT : COVTAB_OK) ||
        (message ? !slice_contains(messages, slice_from(message)) : messages.length > 0))
        fail_msg("%s: said '%.*s'", path, SLICE_ARGS(messages));
    run_release(&run);
}

static void check_strangers(const struct stranger *strangers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct buffer text = with_double_quotes(strangers[i].text);
        check_search(strangers[i].path, buffer_slice(&text), strangers[i].message);
        buffer_release(&text);
    }
}

TEST(the_data_of_other_tools_name_the_way_out)
{
    static const struct stranger strangers[] = {
        {"jacoco/test.exec", "\x01\xc0\xc0", "pass build/reports"},
        {"d/.coverage", "!coverage.py: private", "'coverage xml'"},
        {"d/run.coverage", "PCH\xff\x01", "dotnet-coverage merge"},
        {"d/luacov.stats.out", "3:a.lua\n1 0 1\n", "luacov-reporter-lcov"},
        {"d/a.xml", "<results><modules><module block_coverage='50'>", "Visual Studio's XML"},
        {"d/a.xml", "<CoverageDSPriv>", "reportgenerator"},
        {"d/a.xml", "<Root DotCoverVersion='1'>", "dotCover's XML"},
        {"d/a.xml", "<scoverage\nstatement-count='2' statements-invoked='1'>", "cobertura.xml"},
        {"d/a.xml", "<phpunit xmlns='https://schema.phpunit.de/coverage/1.0'>",
         "--coverage-clover"},
        {"d/.resultset.json", "{'RSpec':{'coverage':{'a.rb':[1,null]}}}", "simplecov-lcov"},
        {"d/coverage.json", "{'files':[{'coverage':[1,null]}]}", "simplecov-lcov"},
        {"d/codecov.json", "{'coverage':{'a.rs':{'1':'1/2'}}}", "Codecov"},
        {"d/a.json", "{'children':{'a.c':{'linesCovered':1}}}", "covdir"},
        {"d/a.json", "{'files':[{'traces':[{'stats':{'Line':1}}]}]}", "tarpaulin"},
        {"d/a.json", "{'targets':[{'coveredLines':1}]}", "xcrun llvm-cov"},
    };
    check_strangers(strangers, COUNT_OF(strangers));
}

TEST(settings_and_code_that_speak_of_coverage_are_passed_over)
{
    static const struct stranger strangers[] = {
        {"d/Makefile.coverage", "all:\n", NULL},
        {"d/deno.json", "{'test':{'coverage':{'include':['src']}}}", NULL},
        {"d/pom.xml", "<project><scoverage.version>2</scoverage.version></project>", NULL},
        {"d/phpunit.xml", "<phpunit a='https://schema.phpunit.de/9.6/phpunit.xsd'/>", NULL},
    };
    check_strangers(strangers, COUNT_OF(strangers));
}

TEST(a_binary_file_that_starts_like_markup_is_no_cut_report)
{
    check_search("d/table.bin", SLICE("<\0\0\0"), NULL);
    check_search("d/coverage.xml", SLICE("<\0?\0x\0m\0l\0"), "NUL byte");
}

TEST(a_tracefile_in_an_unread_encoding_is_not_passed_over)
{
    check_search("d/a", SLICE("T\0N\0:\0\n\0"), "save it as UTF-8");
    check_search("d/a", SLICE("\xff\xfe\0\0S\0\0\0F\0\0\0:\0\0\0"), "save it as UTF-8");
}

RUN_TESTS(cmocka_unit_test(a_tracefile_in_an_unread_encoding_is_not_passed_over),
          cmocka_unit_test(the_data_of_other_tools_name_the_way_out),
          cmocka_unit_test(settings_and_code_that_speak_of_coverage_are_passed_over),
          cmocka_unit_test(a_binary_file_that_starts_like_markup_is_no_cut_report))
