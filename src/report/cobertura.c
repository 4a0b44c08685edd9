/* Cobertura XML after coverage-04.dtd: a package for each folder and a class for each source. */
#include "report/writers.h"

#include "analysis/totals.h"
#include "base/path.h"
#include "report/by_source.h"
#include "report/escape.h"

enum part { OPENING, METHODS, MIDDLE, LINES, CLOSING, PARTS };

/* Jenkins reads hits as a Java int. */
#define MOST_HITS UINT64_C(2147483647)

struct class
{
    const struct source *source;
    struct figures figures;         /* of what is written */
    struct figures package_figures; /* in a package's first class */
    bool opens_package, closes_package;
};

struct document {
    const struct sheet *sheet;
    const struct source_functions *functions;
    struct class **classes;
    size_t count;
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

static void append_line(struct buffer *out, uint32_t number, uint64_t hits, struct figure branches)
{
    buffer_append(out, SLICE("<line number=\""));
    buffer_append_number(out, number);
    buffer_append(out, SLICE("\" hits=\""));
    buffer_append_number(out, hits < MOST_HITS ? hits : MOST_HITS);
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

static void append_lines(struct buffer *out, const struct source *source, size_t start, size_t end)
{
    const struct counters *lines = source_counters(source, LINE_COUNTERS),
                          *branches = source_counters(source, BRANCH_COUNTERS);
    size_t next = counters_search(branches, lines->items[start].place);
    for (size_t i = start; i < end; i++) {
        uint32_t line = counter_line(&lines->items[i]);
        while (next < branches->count && counter_line(&branches->items[next]) < line)
            next++;
        struct figure taken = {0};
        if (next < branches->count && counter_line(&branches->items[next]) == line)
            taken =
                counters_figure(branches->items + next, counters_line_end(branches, next) - next);
        append_line(out, line, lines->items[i].count, taken);
    }
}

static void append_method(struct buffer *out, const struct function *function)
{
    buffer_append(out, SLICE("<method name=\""));
    append_xml_text(out, function_name(function));
    buffer_append(out,
                  function->hits[CURRENT] ? SLICE("\" line-rate=\"1") : SLICE("\" line-rate=\"0"));
    buffer_append(out, SLICE("\" signature=\"\" branch-rate=\"0\" complexity=\"0\"><lines>\n"));
    if (function_line(function) > 0)
        append_line(out, function_line(function), function->hits[CURRENT], (struct figure){0});
    buffer_append(out, SLICE("</lines></method>\n"));
}

static struct slice folder_of(const void *class)
{
    struct slice folder = path_folder(((const struct class *)class)->source->path);
    return folder.length > 0 ? folder : SLICE(".");
}

static struct slice path_of(const void *class)
{
    return source_title(((const struct class *)class)->source);
}

static size_t part_size(const void *context, size_t segment)
{
    const struct document *document = context;
    const struct source *source = document->classes[segment / PARTS]->source;
    if (segment % PARTS == METHODS)
        return document->functions[source->rank].count;
    return segment % PARTS == LINES ? source_counters(source, LINE_COUNTERS)->count : 1;
}

static void append_part(const void *context, struct buffer *out, size_t segment, size_t start,
                        size_t end)
{
    const struct document *document = context;
    const struct class *class = document->classes[segment / PARTS];
    switch (segment % PARTS) {
    case OPENING:
        if (class->opens_package) {
            buffer_append_string(out, "<package");
            append_xml_attribute(out, "name", folder_of(class));
            append_rates(out, &class->package_figures);
            buffer_append_string(out, "<classes>\n");
        }
        buffer_append_string(out, "<class");
        append_xml_attribute(out, "name", path_name(path_of(class)));
        append_xml_attribute(out, "filename", path_of(class));
        append_rates(out, &class->figures);
        buffer_append_string(out, "<methods>\n");
        break;
    case METHODS:
        for (size_t i = start; i < end; i++)
            append_method(out, sheet_function(document->sheet,
                                              document->functions[class->source->rank].first + i));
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

static covtab_status list_classes(struct document *document, struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct class *classes = arena_allocate(&sheet->arena, model->homes.count * sizeof *classes);
    document->classes =
        arena_allocate(&sheet->arena, model->homes.count * sizeof *document->classes);
    TRY(memory_status(classes && document->classes));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        classes[rank] = (struct class){.source = source};
        for (covtab_metric metric = COVTAB_LINES; metric <= COVTAB_BRANCHES; metric++) {
            if (source_counters(source, counter_kind_of(metric))->count > 0)
                classes[rank].figures.of[metric] = source_figures(source, CURRENT).of[metric];
        }
        document->classes[document->count++] = &classes[rank];
    }
    struct sort_order order = {.fields = {{.text = folder_of}, {.text = path_of}}};
    return sort_pointers(model->runtime, document->classes, document->count, &order);
}

covtab_status write_cobertura(struct printer *printer, struct sheet *sheet)
{
    struct document document = {.sheet = sheet, .functions = sort_by_source(sheet)};
    TRY(memory_status(document.functions));
    TRY(list_classes(&document, sheet));
    struct figures total = {0};
    for (size_t i = 0, first = 0; i < document.count; i++) {
        struct class *class = document.classes[i];
        class->opens_package = i == first;
        class->closes_package = i + 1 == document.count ||
                                !slice_equal(folder_of(class), folder_of(document.classes[i + 1]));
        figures_add(&document.classes[first]->package_figures, &class->figures);
        figures_add(&total, &class->figures);
        first = class->closes_package ? i + 1 : first;
    }
    if (total.of[COVTAB_LINES].total == 0)
        runtime_say(printer->runtime, COVTAB_WARNING,
                    "Cobertura shows coverage by line, but no input counts lines; pass tracefiles "
                    "or whole sites");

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
