/* Workflow commands of GitHub Actions:    ::error file=a.c,line=3,title=...::message */
#include "report/writers.h"

#include "analysis/show.h"
#include "base/text.h"

/* The runner decodes only these. Properties also end at a colon or a comma. */
static void append_escaped(struct buffer *out, struct slice text, bool is_property)
{
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.bytes[i];
        const char *escape = byte == '%'                  ? "%25"
                             : is_property && byte == ':' ? "%3A"
                             : is_property && byte == ',' ? "%2C"
                                                          : NULL;
        if (!escape)
            continue;
        text_append_printable(out, slice_skip(slice_head(text, i), start), SLICE(""));
        buffer_append_string(out, escape);
        start = i + 1;
    }
    text_append_printable(out, slice_skip(text, start), SLICE(""));
}

static void append_annotation(struct buffer *out, const char *level, const struct verdict *verdict)
{
    buffer_append_string(out, "::");
    buffer_append_string(out, level);
    buffer_append_byte(out, ' ');
    if (verdict->file.length > 0) {
        buffer_append_string(out, "file=");
        append_escaped(out, verdict->file, true);
        buffer_append_string(out, ",line=");
        buffer_append_number(out, verdict->line ? verdict->line : 1);
        if (verdict->last_line > verdict->line) {
            buffer_append_string(out, ",endLine=");
            buffer_append_number(out, verdict->last_line);
        }
        buffer_append_byte(out, ',');
    }
    buffer_append_string(out, "title=covtab ");
    append_escaped(out, verdict->title, true);
    buffer_append_string(out, "::");
    append_escaped(out, verdict->message, false);
    buffer_append_byte(out, '\n');
}

static void append_row(const void *context, struct buffer *out, size_t index,
                       const struct sheet_row *row)
{
    (void)context;
    (void)index;
    append_annotation(out, row->tone == TONE_BAD ? "error" : "notice", row->verdict);
}

covtab_status write_github(struct printer *printer, struct sheet *sheet)
{
    return printer_rows(printer, sheet, sheet->row_count, append_row, sheet);
}

static void describe_stretch(struct buffer *out, const struct stretch *stretch)
{
    const struct line *first = &stretch->first->line;
    buffer_append_string(out, stretch->last_line > first->number ? "Lines " : "Line ");
    buffer_append_number(out, first->number);
    if (stretch->last_line > first->number) {
        buffer_append_byte(out, '-');
        buffer_append_number(out, stretch->last_line);
    }
    if (first->status == LINE_MISSED) {
        buffer_append_string(out, " never ran");
        return;
    }
    buffer_append_string(out, " took ");
    buffer_append_number(out, first->branches_hit);
    buffer_append_string(out, " of ");
    buffer_append_number(out, first->branches_total);
    buffer_append_string(out, " branch");
    buffer_append_string(out, plural_ending("branch", first->branches_total));
}

static size_t count_stretches(const void *sheet, size_t segment)
{
    (void)segment;
    return ((const struct sheet *)sheet)->row_count;
}

/* GitHub shows the code itself, so none is quoted. */
static void append_stretches(const void *sheet, struct buffer *out, size_t segment, size_t start,
                             size_t end)
{
    (void)segment;
    for (size_t index = start; index < end; index++) {
        const struct stretch *stretch = ((const struct sheet *)sheet)->rows[index];
        const struct line *first = &stretch->first->line;
        char room[MESSAGE_SIZE];
        struct buffer message = {.bytes = room, .capacity = sizeof room};
        describe_stretch(&message, stretch);
        struct verdict verdict = {first->status == LINE_MISSED ? SLICE("missed") : SLICE("partial"),
                                  buffer_slice(&message), stretch->first->excerpt->path,
                                  first->number, stretch->last_line};
        append_annotation(out, "warning", &verdict);
    }
}

covtab_status write_github_stretches(struct printer *printer, struct sheet *sheet)
{
    return printer_segments(printer,
                            &(struct segments){1, count_stretches, append_stretches, sheet});
}
