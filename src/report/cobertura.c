/* Cobertura XML after coverage-04.dtd: a package for each folder and a class for each source. */
#include "report/writers.h"

#include "analysis/function_rows.h"
#include "analysis/totals.h"
#include "base/path.h"
#include "report/by_source.h"
#include "report/escape.h"

enum part { OPENING, METHODS, MIDDLE, LINES, CLOSING, PARTS };

/* Jenkins reads hits as a Java int. */
#define MOST_HITS UINT64_C(2147483647)

struct xml_class {
    const struct source *source;
    struct slice path;
    struct figures figures;         /* of what is written */
    struct figures package_figures; /* in a package's first class */
    bool opens_package, closes_package;
};

struct document {
    const struct sheet *sheet;
    const struct source_functions *functions;
    struct xml_class **classes;
    size_t count;
    bool has_methods; /* a reader would take the named functions for all */
};

static void append_rate(struct buffer *out, const char *name, struct figure figure)
{
    uint64_t rate =
        figure.total ? fraction_rounded_percent((struct fraction){figure.hit, figure.total}, 2) : 0;
    char text[] = "0.0000";
    for (size_t i = sizeof text - 2; i > 1; i--, rate /= 10)
        text[i] = (char)('0' + rate % 10);
    text[0] = (char)('0' + rate);
    append_xml_attribute(out, name, slice_from(text));
}

static void append_rates(struct buffer *out, const struct figures *figures)
{
    append_rate(out, "line-rate", figures->of[COVTAB_LINES]);
    append_rate(out, "branch-rate", figures->of[COVTAB_BRANCHES]);
    buffer_append(out, SLICE(" complexity=\"0\">\n"));
}

static void open_line(struct buffer *out, const struct counter *line)
{
    buffer_append(out, SLICE("<line number=\""));
    buffer_append_number(out, counter_line(line));
    buffer_append(out, SLICE("\" hits=\""));
    buffer_append_number(out, line->count < MOST_HITS ? line->count : MOST_HITS);
}

/* The last attribute still lacks its closing quote. */
static void close_line(struct buffer *out, struct figure branches)
{
    if (branches.total == 0) {
        buffer_append(out, SLICE("\" branch=\"false\"/>\n"));
        return;
    }
    buffer_append(out, SLICE("\" branch=\"true\" condition-coverage=\""));
    buffer_append_number(
        out, fraction_rounded_percent((struct fraction){branches.hit, branches.total}, 0));
    buffer_append(out, SLICE("% ("));
    buffer_append_number(out, branches.hit);
    buffer_append_byte(out, '/');
    buffer_append_number(out, branches.total);
    buffer_append(out, SLICE(")\"/>\n"));
}

/* Cobertura has branches only on counted lines, and a new line would change the total of lines. So
 * those of a line without a count, which lies within a long statement, go to the line above. */
static struct figure take_branches(const struct source *source, size_t line, size_t *next)
{
    const struct counters *lines = source_counters(source, LINE_COUNTERS),
                          *branches = source_counters(source, BRANCH_COUNTERS);
    uint64_t limit = line + 1 < lines->count ? lines->items[line + 1].place : UINT64_MAX;
    size_t first = *next;
    while (*next < branches->count && branches->items[*next].place < limit)
        ++*next;
    return *next > first ? counters_figure(branches->items + first, *next - first)
                         : (struct figure){0};
}

static size_t first_branch(const struct source *source, size_t line)
{
    uint64_t place = source_counters(source, LINE_COUNTERS)->items[line].place;
    return line > 0 ? counters_search(source_counters(source, BRANCH_COUNTERS), place) : 0;
}

/* Tells covtab's reader where branches belong that were moved. `2:11 5:10` has two that were taken
 * on line 2, and one of two on line 5. */
static void append_branch_lines(struct buffer *out, const struct counters *branches, size_t start,
                                size_t end)
{
    buffer_append(out, SLICE("\" branch-lines=\""));
    for (size_t next; start < end; start = next) {
        next = counters_line_end(branches, start);
        struct figure figure = counters_figure(branches->items + start, next - start);
        buffer_append_number(out, counter_line(&branches->items[start]));
        buffer_append_byte(out, ':');
        buffer_append_repeated(out, '1', figure.hit);
        buffer_append_repeated(out, '0', figure.total - figure.hit);
        buffer_append_repeated(out, ' ', next < end);
    }
}

static void append_lines(struct buffer *out, const struct source *source, size_t start, size_t end)
{
    const struct counters *lines = source_counters(source, LINE_COUNTERS);
    const struct counters *branches = source_counters(source, BRANCH_COUNTERS);
    for (size_t i = start, next = first_branch(source, start); i < end; i++) {
        size_t first = next;
        uint32_t line = counter_line(&lines->items[i]);
        struct figure figure = take_branches(source, i, &next);
        open_line(out, &lines->items[i]);
        if (next > first && (counter_line(&branches->items[first]) != line ||
                             counter_line(&branches->items[next - 1]) != line))
            append_branch_lines(out, branches, first, next);
        close_line(out, figure);
    }
}

/* Minified code has thousands of functions on one line, whose branches are counted only once. */
struct last_line {
    const struct counter *counter;
    struct figure branches;
};

/* Some readers unite a method's lines with its class's, so its line is a copy of the class's, or
 * absent. What that leaves unsaid of the function goes into attributes, as istanbul's `hits` do. */
static void append_method(struct buffer *out, const struct source *source,
                          const struct function *function, struct last_line *last)
{
    const struct counters *lines = source_counters(source, LINE_COUNTERS);
    uint32_t number = function_line(function);
    uint64_t hits = function->hits[CURRENT];
    const struct counter *line = number ? counters_find(lines, counter_place(number, 0)) : NULL;
    buffer_append(out, SLICE("<method"));
    append_xml_key(out, "name", function_name(function));
    if (!line || line->count != hits || hits > MOST_HITS)
        append_xml_number(out, "hits", hits);
    if (!line && number)
        append_xml_number(out, "line", number);
    buffer_append(out, hits ? SLICE(" line-rate=\"1") : SLICE(" line-rate=\"0"));
    buffer_append(out, SLICE("\" signature=\"\" branch-rate=\"0\" complexity=\"0\"><lines>\n"));
    if (line && line != last->counter) {
        size_t index = (size_t)(line - lines->items), next = first_branch(source, index);
        *last = (struct last_line){line, take_branches(source, index, &next)};
    }
    if (line) {
        open_line(out, line);
        close_line(out, last->branches);
    }
    buffer_append(out, SLICE("</lines></method>\n"));
}

/* ReportGenerator takes a class with a `$` for an inner class of Java, and drops it. */
static void append_class_name(struct buffer *out, struct slice path)
{
    size_t start = out->length;
    append_xml_key(out, "name", path_name(path));
    for (size_t i = start; i < out->length; i++) {
        if (out->bytes[i] == '$')
            out->bytes[i] = '_';
    }
}

static struct slice path_of(const void *class)
{
    return ((const struct xml_class *)class)->path;
}

static struct slice folder_of(const void *class)
{
    struct slice folder = path_folder(path_of(class));
    return folder.length > 0 ? folder : SLICE(".");
}

static size_t part_size(const void *context, size_t segment)
{
    const struct document *document = context;
    const struct source *source = document->classes[segment / PARTS]->source;
    if (segment % PARTS == METHODS)
        return document->has_methods ? document->functions[source->rank].count : 0;
    return segment % PARTS == LINES ? source_counters(source, LINE_COUNTERS)->count : 1;
}

static void append_part(const void *context, struct buffer *out, size_t segment, size_t start,
                        size_t end)
{
    const struct document *document = context;
    const struct xml_class *class = document->classes[segment / PARTS];
    struct last_line last = {0};
    switch (segment % PARTS) {
    case OPENING:
        if (class->opens_package) {
            buffer_append_string(out, "<package");
            append_xml_key(out, "name", folder_of(class));
            append_rates(out, &class->package_figures);
            buffer_append_string(out, "<classes>\n");
        }
        buffer_append_string(out, "<class");
        append_class_name(out, path_of(class));
        append_xml_key(out, "filename", path_of(class));
        if (class->source->is_untested)
            append_xml_attribute(out, "untested", SLICE("true"));
        append_rates(out, &class->figures);
        buffer_append_string(out, "<methods>\n");
        break;
    case METHODS:
        for (size_t i = start; i < end; i++)
            append_method(
                out, class->source,
                sheet_function(document->sheet, document->functions[class->source->rank].first + i),
                &last);
        break;
    case MIDDLE:
        buffer_append_string(out, "</methods>\n<lines>\n");
        break;
    case LINES:
        append_lines(out, class->source, start, end);
        break;
    default:
        buffer_append_string(out, class->closes_package
                                      ? "</lines>\n</class>\n</classes>\n</package>\n"
                                      : "</lines>\n</class>\n");
    }
}

/* Only counters can be written, and branches only on lines. */
static bool is_written_whole(const struct source *source, covtab_metric metric)
{
    struct figure figure = source_figures(source, CURRENT).of[metric];
    return (figure.total == 0 && !figure.unknown) ||
           (source_counters(source, LINE_COUNTERS)->count > 0 &&
            source_counters(source, counter_kind_of(metric))->count > 0);
}

/* A reader takes what is written for the whole, so a metric is there for all sources or none. */
static covtab_status check_totals(const struct document *document, const struct figures *total)
{
    const struct runtime *runtime = document->sheet->model->runtime;
    for (covtab_metric metric = COVTAB_LINES; metric <= COVTAB_BRANCHES; metric++) {
        for (size_t i = 0; total->of[metric].total > 0 && i < document->count; i++) {
            if (is_written_whole(document->classes[i]->source, metric))
                continue;
            runtime_say(runtime, COVTAB_ERROR,
                        "Cobertura's total of %s would leave out %.*s, whose %s no input lists "
                        "line by line; pass its tracefile, or --exclude it",
                        metric_name(metric), EXCERPT_ARGS(path_of(document->classes[i])),
                        metric_name(metric));
            return COVTAB_ERROR_INPUT;
        }
    }
    if (!document->has_methods && document->sheet->row_count > 0)
        runtime_say(runtime, COVTAB_WARNING,
                    "the methods are left out, since inputs do not name the functions of every "
                    "source; LCOV keeps them all");
    if (total->of[COVTAB_LINES].total == 0 && !document->sheet->model->is_limited_to_change)
        runtime_say(runtime, COVTAB_WARNING,
                    "Cobertura shows coverage by line, but there are no lines to write; pass "
                    "tracefiles or whole sites");
    return COVTAB_OK;
}

static covtab_status list_classes(struct document *document, struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct xml_class *classes = arena_allocate(&sheet->arena, model->homes.count * sizeof *classes);
    document->classes =
        arena_allocate(&sheet->arena, model->homes.count * sizeof *document->classes);
    TRY(memory_status(classes && document->classes));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        classes[rank] = (struct xml_class){.source = source, .path = sheet_title(sheet, source)};
        for (covtab_metric metric = COVTAB_LINES; metric <= COVTAB_BRANCHES; metric++) {
            if (is_written_whole(source, metric))
                classes[rank].figures.of[metric] = source_figures(source, CURRENT).of[metric];
        }
        document->classes[document->count++] = &classes[rank];
    }
    struct sort_order order = {.fields = {{.text = folder_of}, {.text = path_of}}};
    return sort_pointers(model->runtime, document->classes, document->count, &order);
}

covtab_status write_cobertura(struct printer *printer, struct sheet *sheet)
{
    struct document document = {.sheet = sheet,
                                .functions = sort_by_source(sheet),
                                .has_methods = !has_unnamed_functions(sheet->model)};
    TRY(memory_status(document.functions));
    TRY(list_classes(&document, sheet));
    struct figures total = {0};
    for (size_t i = 0, first = 0; i < document.count; i++) {
        struct xml_class *class = document.classes[i];
        class->opens_package = i == first;
        class->closes_package = i + 1 == document.count ||
                                !slice_equal(folder_of(class), folder_of(document.classes[i + 1]));
        figures_add(&document.classes[first]->package_figures, &class->figures);
        figures_add(&total, &class->figures);
        first = class->closes_package ? i + 1 : first;
    }
    TRY(check_totals(&document, &total));

    struct buffer *out = &printer->text;
    buffer_append_string(out, XML_DECLARATION "<coverage version=\"covtab " COVTAB_VERSION
                                              "\" timestamp=\"0\"");
    append_xml_number(out, "lines-covered", total.of[COVTAB_LINES].hit);
    append_xml_number(out, "lines-valid", total.of[COVTAB_LINES].total);
    append_xml_number(out, "branches-covered", total.of[COVTAB_BRANCHES].hit);
    append_xml_number(out, "branches-valid", total.of[COVTAB_BRANCHES].total);
    append_rates(out, &total);
    buffer_append_string(out, "<sources><source>.</source></sources>\n<packages>\n");
    TRY(printer_segments(
        printer, &(struct segments){document.count * PARTS, part_size, append_part, &document}));
    buffer_append_string(out, "</packages>\n</coverage>\n");
    return COVTAB_OK;
}
