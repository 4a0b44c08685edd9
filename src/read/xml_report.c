#include "read/xml_report.h"

#include "read/formats.h"

enum root { ROOT_COVERAGE, ROOT_REPORT, ROOT_OTHER };

static enum root root_of(const struct xml *xml)
{
    return xml_is(xml, SLICE("coverage")) ? ROOT_COVERAGE
           : xml_is(xml, SLICE("report")) ? ROOT_REPORT
                                          : ROOT_OTHER;
}

/* Cobertura and Clover have the same root, and many things are called a report. */
static enum xml_kind kind_of_child(enum root root, const struct xml *xml)
{
    static const struct {
        const char *child;
        enum root root;
        enum xml_kind kind;
    } signs[] = {
        {"sources", ROOT_COVERAGE, XML_COBERTURA},  {"packages", ROOT_COVERAGE, XML_COBERTURA},
        {"package", ROOT_COVERAGE, XML_COBERTURA},  {"project", ROOT_COVERAGE, XML_CLOVER},
        {"testproject", ROOT_COVERAGE, XML_CLOVER}, {"sessioninfo", ROOT_REPORT, XML_JACOCO},
        {"group", ROOT_REPORT, XML_JACOCO},         {"package", ROOT_REPORT, XML_JACOCO},
        {"counter", ROOT_REPORT, XML_JACOCO},
    };
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (signs[i].root == root && xml_is(xml, slice_from(signs[i].child)))
            return signs[i].kind;
    }
    return XML_OTHER;
}

/* A file that breaks off before the end of its first tag is a cut report, if one could start so. */
static struct probe probe_without_root(const struct head *head, const struct xml *xml)
{
    struct slice text = slice_trim(head->text);
    bool may_be_report = xml->name.length > 0
                             ? slice_starts_with(SLICE("coverage"), xml->name) ||
                                   slice_starts_with(SLICE("report"), xml->name)
                             : slice_starts_with(text, slice_head(SLICE("<?xml"), text.length));
    if (xml->name.length > 0 && root_of(xml) == ROOT_COVERAGE)
        return (struct probe){.match = MATCH_LIKELY}; /* the reader says what is wrong */
    /* Many a binary file starts with `<` and a zero. */
    if (slice_has(head->bytes, '\0'))
        return may_be_report && suggests_coverage(head->name)
                   ? (struct probe){MATCH_BROKEN, NUL_PROBLEM, 1}
                   : (struct probe){0};
    if (may_be_report && (xml->is_cut_short || xml->status == COVTAB_OK) &&
        head->text.length < HEAD_SIZE / 2)
        return (struct probe){MATCH_BROKEN, "the XML ends before its first element" CUT_SHORT, 0};
    return (struct probe){0};
}

struct probe xml_report_probe(const struct head *head, enum xml_kind kind)
{
    /* A site has thousands of pages, and each is shown to every probe. */
    if (!slice_starts_with(slice_trim(head->text), SLICE("<")) ||
        slice_starts_with(head->text, SLICE("<!DOCTYPE HTML")))
        return (struct probe){0};
    struct xml xml;
    xml_start(&xml, NULL, head->text, "");
    if (!xml_next_within(&xml, 0))
        return probe_without_root(head, &xml);
    if (xml_is(&xml, SLICE("testsuites")) || xml_is(&xml, SLICE("testsuite")))
        return (struct probe){
            MATCH_NO_DATA,
            "these are the results of tests, not their coverage; pass the coverage report", 0};
    enum root root = root_of(&xml);
    if (root == ROOT_OTHER)
        return (struct probe){0};

    bool is_named = xml_attribute(&xml, SLICE("name")).bytes;
    enum xml_kind found = xml_next_within(&xml, 1)       ? kind_of_child(root, &xml)
                          : root == ROOT_COVERAGE        ? XML_COBERTURA
                          : is_named || xml.is_cut_short ? XML_JACOCO
                                                         : XML_OTHER;
    if (found == XML_OTHER && root == ROOT_COVERAGE)
        return (struct probe){MATCH_RAW,
                              "this XML holds coverage, but is neither Cobertura nor Clover; have "
                              "the tool write one of those, or LCOV",
                              0};
    return (struct probe){.match = found == kind ? MATCH_SURE : MATCH_NONE};
}

void xml_report_start(struct reader *reader)
{
    struct xml_report *report = reader->state;
    report->gathering = gathering_start(reader->sink->runtime);
    report->name.allocator = report->path.allocator = reader->sink->runtime->allocator;
}

void xml_report_release(struct reader *reader)
{
    struct xml_report *report = reader->state;
    gathering_release(&report->gathering);
    buffer_release(&report->name);
    buffer_release(&report->path);
}

static covtab_status read_document(struct xml_report *report, const struct xml_dialect *dialect)
{
    struct xml *xml = &report->xml;
    enum root root = root_of(xml);
    if (root != (dialect->kind == XML_JACOCO ? ROOT_REPORT : ROOT_COVERAGE))
        return reader_error(xml->reader, OTHER_FORMAT_PROBLEM);
    report->states_lines = report->lists_lines = false;
    if (dialect->read_root)
        dialect->read_root(report);
    for (bool is_first = true; xml_next_child(xml, 1); is_first = false) {
        enum xml_kind kind = kind_of_child(root, xml);
        if (kind == dialect->kind)
            TRY(dialect->read_child(report));
        else if (is_first || kind != XML_OTHER)
            return reader_error(xml->reader, OTHER_FORMAT_PROBLEM);
    }
    TRY(xml->status);
    if (report->states_lines && !report->lists_lines)
        return xml_fail(xml, "the report ends with totals alone, and has not said which lines ran");
    TRY(dialect->finish(report));
    gathering_clear(&report->gathering);
    return COVTAB_OK;
}

covtab_status xml_report_read(struct reader *reader, struct slice text,
                              const struct xml_dialect *dialect)
{
    struct xml_report *report = reader->state;
    struct xml *xml = &report->xml;
    xml_start(xml, reader, text, dialect->remedy);
    while (xml_next_child(xml, 0))
        TRY(read_document(report, dialect));
    return xml->status;
}

bool xml_report_states(const struct xml_report *report, struct slice attribute)
{
    uint64_t number;
    return number_parse(xml_attribute(&report->xml, attribute), NUMBER_PLAIN, &number) ==
               NUMBER_EXACT &&
           number > 0;
}

covtab_status xml_report_function(struct xml_report *report, struct gathered *source,
                                  struct row function)
{
    TRY(buffer_status(&report->name));
    function.name = slice_trim(buffer_slice(&report->name));
    if (function.name.length == 0)
        return xml_fail(&report->xml, "a method has no name");
    source->lacks_lines |= function.line == 0;
    return gathering_function(&report->gathering, source, function);
}
