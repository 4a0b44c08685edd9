/* Cobertura XML, in the dialects of the many tools that write it.
 *
 *   <coverage> <sources> <source>ROOT
 *              <packages> ... <class name filename>
 *                  <methods> <method name signature> <lines> <line>
 *                  <lines> <line number hits condition-coverage> */
#include "base/path.h"
#include "base/text.h"
#include "read/source_roots.h"
#include "read/syntax/descriptor.h"
#include "read/xml_report.h"

struct cobertura {
    struct xml_report report;
    bool is_own;          /* covtab wrote it */
    bool states_branches; /* in its header */
    struct dictionary roots;
    struct dictionary guessed;        /* the paths of classes that covtab has marked as untested */
    struct buffer class;              /* what goes before the name of a method; may be empty */
    struct line_records method_lines; /* of the class being read */
};

/* condition-coverage="50% (1/2)" */
static covtab_status read_share(struct xml *xml, struct slice share, struct line_record *record)
{
    struct cut taken = slice_cut(slice_cut(share, '(').after, '/');
    struct cut total = slice_cut(taken.after, ')');
    uint64_t some, all;
    if (!total.found || !count_parse(slice_trim(total.before), FREE_CLAIMS, &all) ||
        !count_parse(slice_trim(taken.before), all, &some))
        return xml_fail(xml,
                        "condition-coverage=\"%.*s\" is not a share of a line's branches, within "
                        "the limit of %d",
                        EXCERPT_ARGS(share), FREE_CLAIMS);
    record->taken = (uint32_t)some;
    record->branches = (uint32_t)all;
    return COVTAB_OK;
}

/* grcov has a <condition coverage="1"> for each branch. With a percent it stands for several. */
static covtab_status count_conditions(struct xml_report *report, struct line_record *record)
{
    struct xml *xml = &report->xml;
    for (size_t level = xml->level; xml_next_within(xml, level);) {
        struct slice coverage = xml_attribute(xml, SLICE("coverage"));
        if (!xml_is(xml, SLICE("condition")) || !coverage.bytes || slice_has(coverage, '%'))
            continue;
        record->branches++;
        record->taken += xml_report_states(report, SLICE("coverage"));
    }
    return xml->status;
}

/* branch-lines="2:11 5:10"    covtab's own, where a line also stands for the branches of lines
 * without a count. Each digit is a branch. */
static covtab_status read_branch_lines(struct xml_report *report, struct slice words,
                                       struct gathered *source)
{
    for (struct slice word; text_take_word(&words, &word);) {
        struct cut cut = slice_cut(word, ':');
        uint64_t line;
        if (!cut.found || !count_parse(cut.before, LARGEST_LINE, &line))
            return xml_fail(&report->xml, "branch-lines has '%.*s' for a line and its branches",
                            EXCERPT_ARGS(word));
        for (uint32_t i = 0; i < cut.after.length; i++)
            TRY(gathering_counter(&report->gathering, source,
                                  (struct counter){counter_place(line, COUNTED_BLOCK), i,
                                                   MARK_REACHABLE | MARK_EVALUATED,
                                                   cut.after.bytes[i] == '1'}));
    }
    return COVTAB_OK;
}

static covtab_status read_line(struct xml_report *report, struct gathered *source,
                               struct line_record *record)
{
    struct xml *xml = &report->xml;
    TRY(xml_number(xml, SLICE("number"), LARGEST_LINE, &record->line));
    TRY(xml_count(xml, SLICE("hits"), &record->count));
    struct slice branch_lines = xml_attribute(xml, SLICE("branch-lines"));
    if (branch_lines.bytes)
        return read_branch_lines(report, branch_lines, source);
    struct slice share = xml_attribute(xml, SLICE("condition-coverage"));
    return slice_has(share, '(') ? read_share(xml, share, record)
                                 : count_conditions(report, record);
}

ALWAYS_INLINE bool fits_tag(const char **at, const char *start)
{
    *at = cursor_skip_blanks(*at);
    return fits_text(at, start);
}

/* They only repeat the share of their line. */
ALWAYS_INLINE bool fits_conditions(const char **at)
{
    uint32_t unused;
    while (fits_tag(at, "<condition number=\"")) {
        if (!fits_place(at, "", &unused) ||
            !fits_place(at, "\" type=\"jump\" coverage=\"", &unused) || !fits_text(at, "%") ||
            !xml_fits_tag_end(at))
            return false;
    }
    return fits_text(at, "</conditions>");
}

/* From the quote after the last value on. */
ALWAYS_INLINE bool fits_rest_of_line(const char **at)
{
    return xml_fits_tag_end(at) ||
           (fits_text(at, "\">") && (!fits_tag(at, "<conditions>") || fits_conditions(at)) &&
            fits_tag(at, "</line>"));
}

ALWAYS_INLINE bool fits_share(const char **at, struct line_record *record)
{
    uint32_t percent;
    return fits_place(at, "", &percent) && fits_place(at, "% (", &record->taken) &&
           fits_place(at, "/", &record->branches) && fits_text(at, ")") &&
           record->taken <= record->branches && record->branches <= FREE_CLAIMS;
}

ALWAYS_INLINE bool take_plain_line(struct xml *xml, size_t level, struct line_record *record)
{
    const char *at = xml_peek(xml, level);
    if (!fits_place(&at, "<line number=\"", &record->line) ||
        !fits_count(&at, "\" hits=\"", &record->count))
        return false;
    if (fits_text(&at, "\" branch=\"") && !fits_text(&at, "false") && !fits_text(&at, "true") &&
        !fits_text(&at, "False") && !fits_text(&at, "True"))
        return false;
    if ((fits_text(&at, "\" condition-coverage=\"") && !fits_share(&at, record)) ||
        !fits_rest_of_line(&at))
        return false;
    xml_accept(xml, at);
    return true;
}

/* istanbul writes this where a source map has no place for a function. */
static bool is_nowhere(const struct xml *xml)
{
    struct slice number = xml_attribute(xml, SLICE("number"));
    return slice_equal(number, SLICE("undefined")) || slice_equal(number, SLICE("-1"));
}

/* <lines>    `first` is NULL for those of a class. For a method's it is lowered to the first. */
static covtab_status read_lines(struct xml_report *report, struct gathered *source,
                                struct line_records *lines, struct line_record *first)
{
    struct xml *xml = &report->xml;
    for (size_t level = xml->level;;) {
        struct line_record record = {0};
        if (!take_plain_line(xml, level, &record)) {
            if (!xml_next_child(xml, level))
                return xml->status;
            if (!xml_is(xml, SLICE("line")) || (first && is_nowhere(xml)))
                continue;
            struct line_record read = {0}; /* so that the other can stay in registers */
            TRY(read_line(report, source, &read));
            record = read;
        }
        if (first && record.line < first->line)
            *first = record;
        TRY(lines_add(report->gathering.allocator, lines, record));
    }
}

/* istanbul, which alone gives `hits` and a signature, gives the same one to all. */
static void name_method(struct cobertura *cobertura, bool has_hits)
{
    const struct xml *xml = &cobertura->report.xml;
    struct buffer *name = &cobertura->report.name;
    struct slice signature = xml_attribute(xml, SLICE("signature"));
    name->length = 0;
    buffer_append(name, buffer_slice(&cobertura->class));
    xml_append_value(name, xml_attribute(xml, SLICE("name")));
    if (has_hits || !slice_starts_with(signature, SLICE("(")))
        return;
    if (descriptor_append_parameters(name, signature))
        descriptor_dot_packages(name, 0);
    else
        xml_append_value(name, signature);
}

/* A method without lines is mostly a repeat of one elsewhere, unless it has a count of its own. */
static covtab_status read_method(struct cobertura *cobertura, struct gathered *source)
{
    struct xml_report *report = &cobertura->report;
    struct xml *xml = &report->xml;
    struct row function = {0};
    bool has_hits = xml_attribute(xml, SLICE("hits")).bytes;
    if (has_hits)
        TRY(xml_count(xml, SLICE("hits"), &function.hits));
    else if (cobertura->is_own)
        function.hits = xml_report_states(report, SLICE("line-rate"));
    if (cobertura->is_own && xml_attribute(xml, SLICE("line")).bytes)
        TRY(xml_number(xml, SLICE("line"), LARGEST_LINE, &function.line));
    name_method(cobertura, has_hits);

    struct line_record first = {.line = UINT32_MAX};
    for (size_t level = xml->level; xml_next_child(xml, level);) {
        if (xml_is(xml, SLICE("lines")))
            TRY(read_lines(report, source, &cobertura->method_lines, &first));
    }
    TRY(xml->status);
    if (first.line != UINT32_MAX) {
        function.line = first.line;
        function.hits = has_hits ? function.hits : first.count;
    } else if (!has_hits && !cobertura->is_own) {
        return COVTAB_OK;
    }
    return xml_report_function(report, source, function);
}

static bool is_separator(char byte)
{
    return byte == '.' || byte == '_' || byte == '/' || byte == '\\';
}

static bool ends_alike(struct slice text, struct slice ending)
{
    if (text.length < ending.length)
        return false;
    size_t start = text.length - ending.length;
    for (size_t i = 0; i < ending.length; i++) {
        char a = text.bytes[start + i], b = ending.bytes[i];
        if ((a | 0x20) != (b | 0x20) && !(is_separator(a) && is_separator(b)))
            return false;
    }
    return start == 0 || is_separator(text.bytes[start - 1]);
}

/* Where a language has no classes, tools make one of the file: `box`, `box_h` or `src.box.h`. */
static bool is_made_up(struct slice class, struct slice path)
{
    struct slice file = path_name(path);
    return class.length == 0 || slice_equal(class, SLICE("-")) || ends_alike(class, file) ||
           slice_equal(class, slice_cut_last(file, '.').before);
}

static covtab_status start_class(struct cobertura *cobertura, struct gathered **source)
{
    struct xml_report *report = &cobertura->report;
    struct buffer *path = &report->path, *class = &cobertura->class;
    path->length = class->length = cobertura->method_lines.count = 0;
    xml_append_value(path, xml_attribute(&report->xml, SLICE("filename")));
    xml_append_value(class, xml_attribute(&report->xml, SLICE("name")));
    path_normalise(path);
    if (cobertura->is_own || is_made_up(buffer_slice(class), buffer_slice(path)))
        class->length = 0;
    else
        buffer_append_byte(class, '.');
    TRY(memory_status(!path->failed && !class->failed));
    if (cobertura->is_own && xml_attribute(&report->xml, SLICE("untested")).bytes)
        TRY(memory_status(dictionary_add(&cobertura->guessed, buffer_slice(path))));
    TRY(gathering_source(&report->gathering, buffer_slice(path), source));
    return path->length > 0 ? COVTAB_OK : xml_fail(&report->xml, "<class> has no filename");
}

/* Methods repeat the lines of their class, so theirs serve only if it has none. */
static covtab_status read_class(struct cobertura *cobertura)
{
    struct xml_report *report = &cobertura->report;
    struct xml *xml = &report->xml;
    struct gathered *source = NULL;
    bool has_lines = false;
    TRY(start_class(cobertura, &source));
    for (size_t level = xml->level; xml_next_within(xml, level);) {
        if (xml_is(xml, SLICE("method"))) {
            TRY(read_method(cobertura, source));
        } else if (xml_is(xml, SLICE("lines"))) {
            has_lines = true;
            TRY(read_lines(report, source, &source->lines, NULL));
        } else if (xml_is(xml, SLICE("line"))) {
            return xml_fail(xml, "a <line> stands outside <lines>");
        }
    }
    for (size_t i = 0; !has_lines && i < cobertura->method_lines.count; i++)
        TRY(lines_add(report->gathering.allocator, &source->lines,
                      cobertura->method_lines.items[i]));
    report->lists_lines |= source->lines.count > 0;
    return xml->status;
}

static covtab_status read_source_root(struct cobertura *cobertura)
{
    struct buffer *text = &cobertura->report.name, *root = &cobertura->report.path;
    text->length = 0;
    TRY(xml_append_text(&cobertura->report.xml, text));
    path_join(root, SLICE(""), slice_trim(buffer_slice(text)));
    return memory_status(!root->failed && dictionary_add(&cobertura->roots, buffer_slice(root)));
}

static covtab_status read_child(struct xml_report *report)
{
    struct cobertura *cobertura = (struct cobertura *)report;
    struct xml *xml = &report->xml;
    for (size_t level = xml->level; xml_next_within(xml, level);) {
        if (xml_is(xml, SLICE("class")))
            TRY(read_class(cobertura));
        else if (xml_is(xml, SLICE("source")))
            TRY(read_source_root(cobertura));
    }
    return xml->status;
}

static void read_root(struct xml_report *report)
{
    struct cobertura *cobertura = (struct cobertura *)report;
    cobertura->is_own =
        slice_starts_with(xml_attribute(&report->xml, SLICE("version")), SLICE("covtab "));
    report->states_lines = xml_report_states(report, SLICE("lines-valid"));
    cobertura->states_branches =
        !cobertura->is_own && xml_report_states(report, SLICE("branches-valid"));
    dictionary_clear(&cobertura->roots);
    dictionary_clear(&cobertura->guessed);
}

static bool lists_branches(const struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->sources.count; i++) {
        const struct gathered *source = &gathering->sources.items[i];
        for (size_t j = 0; j < source->lines.count; j++) {
            if (source->lines.items[j].branches > 0)
                return true;
        }
    }
    return false;
}

/* An old istanbul counts branches in its header, and lists none. */
static covtab_status finish(struct xml_report *report)
{
    struct cobertura *cobertura = (struct cobertura *)report;
    struct reader *reader = report->xml.reader;
    bool lacks_branches = cobertura->states_branches && !lists_branches(&report->gathering);
    for (size_t i = 0; i < report->gathering.sources.count; i++) {
        struct gathered *source = &report->gathering.sources.items[i];
        TRY(join_source_root(reader->sink, &cobertura->roots, source->path, &report->path));
        TRY(gathering_open_section(&report->gathering, reader, source,
                                   buffer_slice(&report->path)));
        if (lacks_branches)
            reader->sink->section.account.claims[COVTAB_BRANCHES].kind = CLAIM_UNKNOWN;
        if (dictionary_find(&cobertura->guessed, source->path))
            reader->sink->section.account.traits |= TRAIT_GUESSED;
        for (size_t j = 0; j < source->counters.count; j++)
            TRY(sink_add_counter(reader->sink, BRANCH_COUNTERS, source->counters.items[j]));
        TRY(sink_end_source(reader->sink));
    }
    return COVTAB_OK;
}

static covtab_status read_cobertura(struct reader *reader, struct slice *text)
{
    static const struct xml_dialect dialect = {XML_COBERTURA,
                                               ", as `coverage xml` or `gcovr --cobertura` does",
                                               read_root, read_child, finish};
    return xml_report_read(reader, *text, &dialect);
}

static void start_cobertura(struct reader *reader)
{
    struct cobertura *cobertura = reader->state;
    xml_report_start(reader);
    cobertura->roots = cobertura->guessed = dictionary_start(reader->sink->runtime);
    cobertura->class.allocator = reader->sink->runtime->allocator;
}

static void release_cobertura(struct reader *reader)
{
    struct cobertura *cobertura = reader->state;
    xml_report_release(reader);
    dictionary_release(&cobertura->roots);
    dictionary_release(&cobertura->guessed);
    memory_release(cobertura->class.allocator, cobertura->method_lines.items);
    buffer_release(&cobertura->class);
}

static struct probe probe_cobertura(const struct head *head)
{
    return xml_report_probe(head, XML_COBERTURA);
}

const struct format cobertura_format = {
    .name = "Cobertura XML",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_ONE_CHECKOUT | TRAIT_OWN_NAMES | TRAIT_LOOSE_NAMES,
    .probe = probe_cobertura,
    .state_size = sizeof(struct cobertura),
    .start = start_cobertura,
    .read = read_cobertura,
    .release = release_cobertura,
};
