#include "read/records.h"

#define SPAN(first, last) \
    "{'start':{'line':" #first ",'column':0},'end':{'line':" #last ",'column':null}}"
#define NOWHERE "{'start':{},'end':null}"
#define ENTRY(members) "{'a':{'path':'a'," members "}}"
#define STATEMENTS(map, counts) ENTRY("'statementMap':{" map "},'s':{" counts "},'f':{},'b':{}")
#define FUNCTIONS(map, counts) ENTRY(ONE_LINE ",'fnMap':{" map "},'f':{" counts "}")
#define BRANCHES(map, counts) ENTRY("'branchMap':{" map "},'b':{" counts "},'s':{},'f':{}")
#define ONE_LINE "'s':{'0':1},'f':{},'b':{},'statementMap':{'0':" SPAN(1, 1) "}"

TEST(a_line_has_the_largest_count_of_the_statements_that_start_on_it)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {STATEMENTS("'0':" SPAN(4, 9) ",'1':" SPAN(2, 2) ",'2':" SPAN(4, 4), "'2':7,'0':3,'1':0"),
         HAS("SF:a DA:2,0 DA:4,7 ")},
        {STATEMENTS("'1':" NOWHERE ",'2':null,'3':{'skip':true,'start':{'column':1,'line':5}}",
                    "'0':9,'1':1,'2':1,'3':null"),
         "SF:a DA:5,0 ", "a statement of a has no line"},
        {ENTRY("'l':{'0':1,'1':0,'2':4,'3':0}," ONE_LINE), HAS("SF:a DA:1,1 DA:2,4 DA:3,0 ")});
}

TEST(a_function_starts_at_its_declaration_or_else_at_its_body)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {FUNCTIONS("'0':{'name':'f','decl':" SPAN(1, 1) ",'loc':" SPAN(2, 3) ",'line':2}", "'0':4"),
         HAS("SF:a FN:1,3,f FNDA:4,f DA:1,1 ")},
        {FUNCTIONS("'1':{'name':'f','line':3,'loc':" SPAN(2, 4) "}", "'1':0"),
         HAS("SF:a FN:3,4,f FNDA:0,f DA:1,1 ")},
        {FUNCTIONS("'1':{'name':'','loc':" SPAN(2, 3) "}", "'1':0"),
         HAS("SF:a FN:2,3,(anonymous) FNDA:0,(anonymous) DA:1,1 ")});
}

TEST(a_branch_lies_on_the_line_of_its_condition)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {BRANCHES("'0':{'type':'if','loc':" SPAN(1, 4) ",'locations':[" NOWHERE "]},'1':{'line':1}",
                  "'0':[2,0],'1':[0,0,1]"),
         HAS("SF:a BRF:5 BRH:2 ")},
        {BRANCHES("'0':{'line':1}", "'0':[]"), HAS("SF:a ")},
        {BRANCHES("'0':{'loc':" NOWHERE ",'line':null}", "'0':[1,1]"), "SF:a ", "has no line"});
}

TEST(an_entry_names_its_source_or_its_key_does)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS({"{'a':{" ONE_LINE ",'path':'/b'}}", HAS("SF:/b DA:1,1 ")},
                        {"{'a':{" ONE_LINE ",'inputSourceMap':null}}{}", HAS("SF:a DA:1,1 ")},
                        {"{'a':{'data':{" ONE_LINE "}}}", HAS("SF:a DA:1,1 ")});
}

TEST(sorted_keys_may_put_the_maps_beyond_the_head)
{
    struct buffer text = {.allocator = &heap};
    buffer_append_string(&text, "{\"a\":{\"b\":{\"0\":[1]");
    for (unsigned id = 1; text.length < HEAD_SIZE; id++)
        buffer_print(&text, ",\"%u\":[1]", id);
    buffer_append_string(&text, "},\"branchMap\":{\"0\":{\"line\":1}},\"f\":{},\"s\":{}}}");
    enter_scratch_folder();
    expect_reading(buffer_slice(&text), HAS("SF:a BRF:1 BRH:1 "));
    buffer_release(&text);
}

TEST(an_entry_whose_lines_are_in_doubt_is_refused)
{
    enter_scratch_folder();
    CHECK_JSON_READINGS(
        {STATEMENTS("'0':" SPAN(1, 1), ""), FAILS("no count for the id 0")},
        {STATEMENTS("", "'0':1"), FAILS("lacks one of s, f, b")},
        {ENTRY("'statementMap':{}"), FAILS("lacks one of s, f, b")},
        {STATEMENTS("'x':null", ""), FAILS("the id 'x'")},
        {BRANCHES("'0':{'line':1}", ""), FAILS("no count for the id 0")},
        {ENTRY(ONE_LINE ",'inputSourceMap':{}"), FAILS("with `nyc report --reporter=json`")});
}

RUN_TESTS(cmocka_unit_test(sorted_keys_may_put_the_maps_beyond_the_head),
          cmocka_unit_test(a_line_has_the_largest_count_of_the_statements_that_start_on_it),
          cmocka_unit_test(a_function_starts_at_its_declaration_or_else_at_its_body),
          cmocka_unit_test(a_branch_lies_on_the_line_of_its_condition),
          cmocka_unit_test(an_entry_names_its_source_or_its_key_does),
          cmocka_unit_test(an_entry_whose_lines_are_in_doubt_is_refused))
