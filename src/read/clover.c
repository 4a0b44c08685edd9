/* Clover XML, as OpenClover, PHPUnit, istanbul and gcovr write it.
 *
 *   <coverage> <project> ... <file path name> ... <line num type count truecount falsecount> */
#include "read/xml_report.h"

/* OpenClover has a `signature` such as `add(int) : void`. Clover 1 names no method at all. */
static covtab_status read_method(struct xml_report *report, struct gathered *source, uint32_t line)
{
    struct xml *xml = &report->xml;
    struct row function = {.line = line};
    struct slice name = xml_attribute(xml, SLICE("name"));
    if (name.length == 0)
        name = slice_cut_text(xml_attribute(xml, SLICE("signature")), SLICE(" : ")).before;
    report->name.length = 0;
    xml_append_value(&report->name, name.length > 0 ? name : UNNAMED_FUNCTION);
    TRY(xml_count(xml, SLICE("count"), &function.hits));
    return xml_report_function(report, source, function);
}

/* In OpenClover a condition is two branches, with their hits. Those of one line need not come
 * together, so they are numbered through the file until hand_on_conditions. */
static covtab_status read_condition(struct xml_report *report, struct gathered *source,
                                    uint64_t place)
{
    static const char *const senses[] = {"truecount", "falsecount"};
    for (uint32_t sense = 0; sense < COUNT_OF(senses); sense++) {
        struct counter branch = {place, sense, MARK_REACHABLE | MARK_EVALUATED, 0};
        TRY(xml_count(&report->xml, slice_from(senses[sense]), &branch.count));
        TRY(gathering_counter(&report->gathering, source, branch));
    }
    return COVTAB_OK;
}

/* In istanbul it is a line, with the numbers of its taken and missed branches. */
static covtab_status read_statement(struct xml_report *report, struct gathered *source,
                                    struct line_record record)
{
    struct xml *xml = &report->xml;
    TRY(xml_count(xml, SLICE("count"), &record.count));
    if (xml_attribute(xml, SLICE("truecount")).bytes) {
        TRY(xml_number(xml, SLICE("truecount"), FREE_CLAIMS, &record.taken));
        TRY(xml_number(xml, SLICE("falsecount"), FREE_CLAIMS, &record.branches));
        record.branches += record.taken;
    }
    return lines_add(report->gathering.allocator, &source->lines, record);
}

static covtab_status read_line(struct xml_report *report, struct gathered *source,
                               uint32_t *conditions)
{
    struct xml *xml = &report->xml;
    struct slice type = xml_attribute(xml, SLICE("type"));
    uint32_t line;
    TRY(xml_number(xml, SLICE("num"), LARGEST_LINE, &line));
    report->lists_lines = true;
    if (slice_equal(type, SLICE("method")))
        return read_method(report, source, line);
    if (slice_equal(type, SLICE("cond")) && !xml_attribute(xml, SLICE("count")).bytes)
        return read_condition(report, source, counter_place(line, (*conditions)++));
    return read_statement(report, source, (struct line_record){.line = line});
}

static covtab_status read_file(struct xml_report *report)
{
    struct xml *xml = &report->xml;
    struct slice path = xml_attribute(xml, SLICE("path"));
    report->path.length = 0;
    xml_append_value(&report->path, path.length > 0 ? path : xml_attribute(xml, SLICE("name")));
    TRY(buffer_status(&report->path));
    if (report->path.length == 0)
        return xml_fail(xml, "<file> has no name");
    struct gathered *source;
    TRY(gathering_source(&report->gathering, buffer_slice(&report->path), &source));
    uint32_t conditions = 0;
    for (size_t level = xml->level; xml_next_within(xml, level);) {
        if (xml_is(xml, SLICE("line")))
            TRY(read_line(report, source, &conditions));
        else
            report->states_lines |= xml_report_states(report, SLICE("statements"));
    }
    return xml->status;
}

/* <testproject> is the coverage of the tests themselves. */
static covtab_status read_child(struct xml_report *report)
{
    struct xml *xml = &report->xml;
    if (!xml_is(xml, SLICE("project")))
        return COVTAB_OK;
    for (size_t level = xml->level; xml_next_within(xml, level);) {
        if (xml_is(xml, SLICE("file")))
            TRY(read_file(report));
        else
            report->states_lines |= xml_report_states(report, SLICE("statements"));
    }
    return xml->status;
}

/* The nth condition of a line is its block n. */
static covtab_status hand_on_conditions(struct sink *sink, struct counters *branches)
{
    TRY(memory_status(counters_settle(sink->runtime->allocator, branches)));
    for (size_t start = 0, end; start < branches->count; start = end) {
        end = counters_line_end(branches, start);
        for (size_t i = start; i < end; i++) {
            const struct counter *branch = &branches->items[i];
            TRY(sink_branch(sink, counter_line(branch), (uint32_t)((i - start) / 2), branch->item,
                            branch->marks, branch->count));
        }
    }
    return COVTAB_OK;
}

static covtab_status finish(struct xml_report *report)
{
    struct reader *reader = report->xml.reader;
    for (size_t i = 0; i < report->gathering.sources.count; i++) {
        struct gathered *source = &report->gathering.sources.items[i];
        TRY(gathering_open_section(&report->gathering, reader, source, source->path));
        TRY(hand_on_conditions(reader->sink, &source->counters));
        TRY(sink_end_source(reader->sink));
    }
    return COVTAB_OK;
}

static covtab_status read_clover(struct reader *reader, struct slice *text)
{
    static const struct xml_dialect dialect = {
        XML_CLOVER, ", as `phpunit --coverage-clover` or `jest --coverage` does", NULL, read_child,
        finish};
    return xml_report_read(reader, *text, &dialect);
}

static struct probe probe_clover(const struct head *head)
{
    return xml_report_probe(head, XML_CLOVER);
}

const struct format clover_format = {
    .name = "Clover XML",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES | TRAIT_LOOSE_NAMES,
    .probe = probe_clover,
    .state_size = sizeof(struct xml_report),
    .start = xml_report_start,
    .read = read_clover,
    .release = xml_report_release,
};
