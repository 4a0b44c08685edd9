/* JaCoCo's XML.
 *
 *   <report> [<group name>...] <package name>
 *       <class name sourcefilename> <method name desc line> <counter type="METHOD" covered>
 *       <sourcefile name> <line nr ci mb cb> */
#include "base/path.h"
#include "read/syntax/descriptor.h"
#include "read/xml_report.h"

/* A source is gathered under its group, this byte, which XML cannot hold, and its path. */
#define AFTER_GROUP '\0'

struct jacoco {
    struct xml_report report;
    struct buffer group, package, class, file;
    struct dictionary paths; /* the value is the number of groups that have the path */
};

static covtab_status find_source(struct jacoco *jacoco, struct gathered **source)
{
    struct buffer *key = &jacoco->report.path;
    key->length = 0;
    buffer_append(key, buffer_slice(&jacoco->group));
    buffer_append_byte(key, AFTER_GROUP);
    buffer_append(key, buffer_slice(&jacoco->package));
    buffer_append(key, buffer_slice(&jacoco->file));
    TRY(memory_status(!key->failed && !jacoco->group.failed && !jacoco->package.failed &&
                      !jacoco->file.failed));
    jacoco->report.lists_lines = true; /* or it is known of which sources it lacks them */
    TRY(gathering_source(&jacoco->report.gathering, buffer_slice(key), source));
    return jacoco->file.length > 0 ? COVTAB_OK
                                   : xml_fail(&jacoco->report.xml, "a source has no name");
}

/* Passes the counters that come next. Those of methods give `covered`, which may be NULL. */
static void take_plain_counters(struct xml *xml, size_t level, uint64_t *covered)
{
    for (;;) {
        const char *at = xml_peek(xml, level);
        if (!fits_text(&at, "<counter type=\""))
            return;
        bool is_method = fits_text(&at, "METHOD");
        if (!is_method && !fits_text(&at, "INSTRUCTION") && !fits_text(&at, "LINE") &&
            !fits_text(&at, "COMPLEXITY") && !fits_text(&at, "BRANCH") && !fits_text(&at, "CLASS"))
            return;
        uint64_t missed, count;
        if (!fits_count(&at, "\" missed=\"", &missed) ||
            !fits_count(&at, "\" covered=\"", &count) || !xml_fits_tag_end(&at))
            return;
        xml_accept(xml, at);
        if (is_method && covered)
            *covered = count;
    }
}

static inline bool next_child_but_counters(struct xml *xml, size_t level, uint64_t *covered)
{
    take_plain_counters(xml, level, covered);
    return xml_next_child(xml, level);
}

static bool is_counter(const struct xml *xml, struct slice type)
{
    return xml_is(xml, SLICE("counter")) && slice_equal(xml_attribute(xml, SLICE("type")), type);
}

static covtab_status read_method(struct jacoco *jacoco, struct gathered *source)
{
    struct xml *xml = &jacoco->report.xml;
    struct buffer *name = &jacoco->report.name;
    struct slice descriptor = xml_attribute(xml, SLICE("desc"));
    name->length = 0;
    buffer_append(name, buffer_slice(&jacoco->class));
    xml_append_value(name, xml_attribute(xml, SLICE("name")));
    if (!descriptor_append_parameters(name, descriptor))
        xml_append_value(name, descriptor);

    struct row function = {0};
    if (xml_attribute(xml, SLICE("line")).bytes)
        TRY(xml_number(xml, SLICE("line"), LARGEST_LINE, &function.line));
    /* A method without this counter has no code. */
    uint64_t covered = UINT64_MAX;
    for (size_t level = xml->level; next_child_but_counters(xml, level, &covered);) {
        if (is_counter(xml, SLICE("METHOD")))
            TRY(xml_count(xml, SLICE("covered"), &covered));
    }
    TRY(xml->status);
    if (covered == UINT64_MAX)
        return COVTAB_OK;
    function.hits = covered > 0;
    return xml_report_function(&jacoco->report, source, function);
}

static covtab_status refuse_unknown_lines(struct xml *xml)
{
    xml->remedy = " with `gcovr --lcov` or `gcovr --cobertura`";
    return xml_fail(xml, "the report does not say which lines ran, as is so with `gcovr --jacoco`");
}

/* Without debug information, or from an old JaCoCo, a class does not name its file. */
static covtab_status read_class(struct jacoco *jacoco)
{
    struct xml *xml = &jacoco->report.xml;
    struct buffer *class = &jacoco->class, *file = &jacoco->file;
    class->length = file->length = 0;
    xml_append_value(class, xml_attribute(xml, SLICE("name")));
    xml_append_value(file, xml_attribute(xml, SLICE("sourcefilename")));
    if (file->length == 0) {
        buffer_append(file, slice_cut(path_name(buffer_slice(class)), '$').before);
        buffer_append(file, SLICE(".java"));
    }
    descriptor_dot_packages(class, 0);
    buffer_append_byte(class, '.');
    TRY(buffer_status(class));

    struct gathered *source = NULL;
    for (size_t level = xml->level; next_child_but_counters(xml, level, NULL);) {
        if (xml_is(xml, SLICE("lines")))
            return refuse_unknown_lines(xml);
        if (!xml_is(xml, SLICE("method")))
            continue;
        if (!source)
            TRY(find_source(jacoco, &source));
        TRY(read_method(jacoco, source));
    }
    return xml->status;
}

/* `ci` counts instructions and not passes, so a line's count is 0 or 1. */
static covtab_status read_line(struct xml *xml, struct line_record *record)
{
    uint32_t missed = 0;
    if (!xml_attribute(xml, SLICE("ci")).bytes)
        return refuse_unknown_lines(xml);
    TRY(xml_number(xml, SLICE("nr"), LARGEST_LINE, &record->line));
    TRY(xml_count(xml, SLICE("ci"), &record->count));
    if (xml_attribute(xml, SLICE("mb")).bytes)
        TRY(xml_number(xml, SLICE("mb"), FREE_CLAIMS, &missed));
    if (xml_attribute(xml, SLICE("cb")).bytes)
        TRY(xml_number(xml, SLICE("cb"), FREE_CLAIMS, &record->taken));
    record->count = record->count > 0;
    record->branches = record->taken + missed;
    return COVTAB_OK;
}

ALWAYS_INLINE bool take_plain_line(struct xml *xml, size_t level, struct line_record *record)
{
    const char *at = xml_peek(xml, level);
    uint32_t line, unrun, run, missed, taken;
    if (!fits_place(&at, "<line nr=\"", &line) || !fits_place(&at, "\" mi=\"", &unrun) ||
        !fits_place(&at, "\" ci=\"", &run) || !fits_place(&at, "\" mb=\"", &missed) ||
        !fits_place(&at, "\" cb=\"", &taken) || missed + taken > FREE_CLAIMS ||
        !xml_fits_tag_end(&at))
        return false;
    xml_accept(xml, at);
    *record = (struct line_record){run > 0, line, taken, taken + missed};
    return true;
}

static covtab_status read_source_file(struct jacoco *jacoco)
{
    struct xml *xml = &jacoco->report.xml;
    struct gathered *source = NULL;
    jacoco->file.length = 0;
    xml_append_value(&jacoco->file, xml_attribute(xml, SLICE("name")));
    TRY(find_source(jacoco, &source));
    for (size_t level = xml->level;;) {
        struct line_record record = {0};
        if (!take_plain_line(xml, level, &record)) {
            if (!next_child_but_counters(xml, level, NULL))
                return xml->status;
            if (!xml_is(xml, SLICE("line")))
                continue;
            TRY(read_line(xml, &record));
        }
        TRY(lines_add(jacoco->report.gathering.allocator, &source->lines, record));
    }
}

static covtab_status read_package(struct jacoco *jacoco)
{
    struct xml *xml = &jacoco->report.xml;
    struct gathering *gathering = &jacoco->report.gathering;
    size_t first = gathering->sources.count;
    bool has_files = false;
    jacoco->package.length = 0;
    xml_append_value(&jacoco->package, xml_attribute(xml, SLICE("name")));
    if (jacoco->package.length > 0)
        buffer_append_byte(&jacoco->package, '/');
    for (size_t level = xml->level; next_child_but_counters(xml, level, NULL);) {
        if (xml_is(xml, SLICE("class"))) {
            TRY(read_class(jacoco));
        } else if (xml_is(xml, SLICE("sourcefile"))) {
            has_files = true;
            TRY(read_source_file(jacoco));
        }
    }
    for (size_t i = first; !has_files && i < gathering->sources.count; i++)
        gathering->sources.items[i].lacks_lines = true;
    return xml->status;
}

/* Modules may each have a file of one name in one package. Then the group has to tell them apart,
 * and it is mostly named after the module's folder. */
static covtab_status place_in_group(struct jacoco *jacoco, struct slice group, struct slice *path)
{
    static const char *const layouts[] = {"/src/main/java/", "/src/main/kotlin/", "/"};
    struct buffer *placed = &jacoco->report.path;
    bool found = false;
    for (size_t i = 0; !found && i < COUNT_OF(layouts); i++) {
        placed->length = 0;
        buffer_append(placed, group);
        buffer_append_string(placed, layouts[i]);
        buffer_append(placed, *path);
        path_normalise(placed);
        TRY(buffer_status(placed));
        TRY(sink_has_file(jacoco->report.xml.reader->sink, buffer_slice(placed), &found));
    }
    *path = buffer_slice(placed);
    return COVTAB_OK;
}

static covtab_status hand_on(struct xml_report *report)
{
    struct jacoco *jacoco = (struct jacoco *)report;
    struct gathering *gathering = &report->gathering;
    dictionary_clear(&jacoco->paths);
    for (size_t i = 0; i < gathering->sources.count; i++) {
        struct dictionary_entry *groups = dictionary_add(
            &jacoco->paths, slice_cut(gathering->sources.items[i].path, AFTER_GROUP).after);
        TRY(memory_status(groups));
        groups->value++;
    }
    for (size_t i = 0; i < gathering->sources.count; i++) {
        struct gathered *source = &gathering->sources.items[i];
        struct cut key = slice_cut(source->path, AFTER_GROUP);
        if (key.before.length > 0 && dictionary_find(&jacoco->paths, key.after)->value > 1)
            TRY(place_in_group(jacoco, key.before, &key.after));
        TRY(gathering_open_section(gathering, report->xml.reader, source, key.after));
        TRY(sink_end_source(report->xml.reader->sink));
    }
    gathering_clear(gathering);
    return COVTAB_OK;
}

static covtab_status read_group(struct jacoco *jacoco)
{
    struct xml *xml = &jacoco->report.xml;
    size_t outer = jacoco->group.length;
    if (outer > 0)
        buffer_append_byte(&jacoco->group, '/');
    xml_append_value(&jacoco->group, xml_attribute(xml, SLICE("name")));
    for (size_t level = xml->level; xml_next_child(xml, level);) {
        if (xml_is(xml, SLICE("group")))
            TRY(read_group(jacoco));
        else if (xml_is(xml, SLICE("package")))
            TRY(read_package(jacoco));
    }
    jacoco->group.length = outer;
    return xml->status == COVTAB_OK ? buffer_status(&jacoco->group) : xml->status;
}

/* Outside groups a package is all there is of its sources, so they need not wait for the end. */
static covtab_status read_child(struct xml_report *report)
{
    struct jacoco *jacoco = (struct jacoco *)report;
    if (xml_is(&report->xml, SLICE("group")))
        return read_group(jacoco);
    if (is_counter(&report->xml, SLICE("LINE")))
        report->states_lines = xml_report_states(report, SLICE("missed")) ||
                               xml_report_states(report, SLICE("covered"));
    if (!xml_is(&report->xml, SLICE("package")))
        return COVTAB_OK;
    TRY(read_package(jacoco));
    return hand_on(report);
}

static covtab_status read_jacoco(struct reader *reader, struct slice *text)
{
    static const struct xml_dialect dialect = {
        XML_JACOCO, ", as `mvn jacoco:report` or `gradle jacocoTestReport` does", NULL, read_child,
        hand_on};
    return xml_report_read(reader, *text, &dialect);
}

static void start_jacoco(struct reader *reader)
{
    struct jacoco *jacoco = reader->state;
    xml_report_start(reader);
    jacoco->group = jacoco->package = jacoco->class = jacoco->file =
        (struct buffer){.allocator = reader->sink->runtime->allocator};
    jacoco->paths = dictionary_start(reader->sink->runtime);
}

static void release_jacoco(struct reader *reader)
{
    struct jacoco *jacoco = reader->state;
    xml_report_release(reader);
    buffer_release(&jacoco->group);
    buffer_release(&jacoco->package);
    buffer_release(&jacoco->class);
    buffer_release(&jacoco->file);
    dictionary_release(&jacoco->paths);
}

static struct probe probe_jacoco(const struct head *head)
{
    return xml_report_probe(head, XML_JACOCO);
}

const struct format jacoco_format = {
    .name = "JaCoCo XML",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES | TRAIT_PATH_ENDINGS,
    .probe = probe_jacoco,
    .state_size = sizeof(struct jacoco),
    .start = start_jacoco,
    .read = read_jacoco,
    .release = release_jacoco,
};
