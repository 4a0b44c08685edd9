/* The XML tokenizer, and how the reports in XML are told from each other and from other XML. */
#include "read/records.h"

#define OPEN "<coverage><packages><class filename='a.c'><lines>"
#define CLOSE "</lines></class></packages></coverage>"
#define LINE "<line number=\"1\" hits=\"2\"/>"
#define REPORT OPEN LINE CLOSE
#define ROOTED(root)                                                                          \
    "<coverage><sources><source>" root "</source></sources><packages><class filename='a.c'/>" \
    "</packages></coverage>"

TEST(every_spelling_of_xml_is_read)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {"\xef\xbb\xbf<?xml version='1.0'?>\r\n<!-- <a> -- -->" REPORT "\n<!---->",
         HAS("SF:a.c DA:1,2 ")},
        {"<!DOCTYPE coverage SYSTEM 'a>b' [<!ENTITY a \">\"><!-- ' > -->]>" REPORT,
         HAS("SF:a.c DA:1,2 ")},
        {OPEN "<line\n\thits = '2' note='<\">/>' number=\" 1 \"\r\n></line >" CLOSE,
         HAS("SF:a.c DA:1,2 ")},
        {OPEN "<?pi <line?><x:a-very-long-name.of_an_unknown_element1>text<![CDATA[<]]>"
              "</x:a-very-long-name.of_an_unknown_element1>" LINE CLOSE,
         HAS("SF:a.c DA:1,2 ")},
        {"<coverage><packages><class filename='&lt;&#228;&#xe4;&amp;lt; & co;.c'/></packages>"
         "</coverage>",
         HAS("SF:<\xc3\xa4\xc3\xa4&lt; & co;.c ")},
        {ROOTED("\n  /r&amp;<!-- no -->d<![CDATA[&amp;]]>\n"), HAS("SF:/r&d&amp;/a.c ")},
        {REPORT "\n\xef\xbb\xbf<?xml version='1.0'?><!DOCTYPE coverage>" REPORT,
         HAS("SF:a.c DA:1,4 ")});
}

TEST(an_entity_of_the_dtd_is_never_expanded)
{
    enter_scratch_folder();
    write_file("secret", SLICE("/secret"));
    CHECK_READINGS(
        {"<!DOCTYPE coverage [<!ENTITY a SYSTEM 'secret'><!ENTITY b 'x'>]>" ROOTED("&a;&b;"),
         HAS("SF:&a;&b;/a.c ")},
        {"<!DOCTYPE coverage [<!ENTITY a '" LINE "'>]>" OPEN LINE "&a;" CLOSE,
         FAILS("between the tags")});
}

TEST(damage_is_an_error_with_its_line_and_byte)
{
    enter_scratch_folder();
    CHECK_READINGS(
        {OPEN "\n\n</class>", FAILS("in:3: error: at byte 51, </class> comes where <lines>")},
        {OPEN "\n<line number=1/>", FAILS("in:2: error: at byte 63, a tag is malformed")},
        {OPEN "<line number hits='1'/>" CLOSE, FAILS("malformed")},
        {OPEN "<line number='1' hits='1'/ >" CLOSE, FAILS("malformed")},
        {OPEN "< line/>" CLOSE, FAILS("malformed")},
        {OPEN LINE "ber='2' hits='0'/>" CLOSE, FAILS("between the tags")},
        {OPEN "ber='2' hits='0'/>" LINE CLOSE, FAILS("between the tags")},
        {OPEN "<!DOCTYPE coverage>" CLOSE, FAILS("between the tags")},
        {REPORT "lines: 50%", FAILS("text outside the report")},
        {REPORT "</coverage>", FAILS("closes nothing")}, {OPEN LINE REPORT, FAILS("cut short")},
        {REPORT "<report/>", FAILS("another format")},
        {REPORT "<coverage><project/></coverage>", FAILS("another format")},
        {"<coverage lines-valid=3>", FAILS("malformed")});
}

TEST(a_hole_of_zeros_is_an_error_wherever_it_lies)
{
    static const char *const holes[][2] = {
        {"", ""}, {"<line rate='0.", "5' number='1' hits='1'/>"}, {"<a>", "</a>"}};
    enter_scratch_folder();
    EACH (hole, holes) {
        struct buffer text = {.allocator = &heap};
        buffer_print(&text, OPEN "%*s%s", 2 * HEAD_SIZE, "", (*hole)[0]);
        buffer_append_repeated(&text, '\0', 100);
        buffer_print(&text, "%s" CLOSE, (*hole)[1]);
        expect_reading(buffer_slice(&text), FAILS("NUL byte"));
        buffer_release(&text);
    }
}

TEST(a_report_that_is_cut_at_any_byte_is_refused_even_in_a_folder)
{
    static const char *const reports[] = {
        "<?xml version='1.0'?><!DOCTYPE coverage SYSTEM 'x'>\n<!-- by a tool -->" ROOTED(
            "/r<![CDATA[x]]>"),
        "<?xml version='1.0'?><report name='r'><package name='p'/></report>",
        "<coverage clover='4'><project><file name='a'/></project></coverage>"};
    EACH (report, reports)
        expect_refusal_wherever_cut("all/report.xml", *report);
}

static void expect_refusal_of_many(const char *start, const char *piece, size_t count,
                                   const char *end, const char *message)
{
    struct buffer text = {.allocator = &heap};
    buffer_append_string(&text, start);
    while (count-- > 0)
        buffer_append_string(&text, piece);
    buffer_append_string(&text, end);
    expect_reading(buffer_slice(&text), FAILS(message));
    buffer_release(&text);
}

TEST(nesting_attributes_and_text_have_limits)
{
    enter_scratch_folder();
    expect_refusal_of_many(OPEN, "<a>", 100, "", "more than 64 deep");
    expect_refusal_of_many(OPEN "<line", " a='1'", 65, "/>" CLOSE, "more than 64 attributes");
    expect_refusal_of_many("<coverage><sources><source>", "long", 20000, "<", "longer than 64 KB");
}

TEST(other_xml_is_passed_over_in_a_folder)
{
    CHECK_SCENARIOS({{{"all/junit.xml", "<?xml version='1.0'?><testsuites><testsuite>" REPORT},
                      {"all/pom.xml", "<project><coverage>80</coverage></project>"},
                      {"all/lint.xml", "<report><issue/></report>"},
                      {"all/page.html", "<!DOCTYPE html><html lang=en>"},
                      {"all/run.info", SECTION("a.c", FUNCTION(1, 1, "f"))}},
                     "merge --no-header all",
                     GIVES("f\t1\ta.c\n")},
                    {ONE_INPUT("<testsuite/>"), IS_REFUSED("results of tests")},
                    {{{"all/sonar.xml", "<coverage version='1'><file path='a.c'/></coverage>"}},
                     "merge all",
                     IS_REFUSED("neither Cobertura nor Clover")});
}

RUN_TESTS(cmocka_unit_test(every_spelling_of_xml_is_read),
          cmocka_unit_test(an_entity_of_the_dtd_is_never_expanded),
          cmocka_unit_test(damage_is_an_error_with_its_line_and_byte),
          cmocka_unit_test(a_hole_of_zeros_is_an_error_wherever_it_lies),
          cmocka_unit_test(a_report_that_is_cut_at_any_byte_is_refused_even_in_a_folder),
          cmocka_unit_test(nesting_attributes_and_text_have_limits),
          cmocka_unit_test(other_xml_is_passed_over_in_a_folder))
