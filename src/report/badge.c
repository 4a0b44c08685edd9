/* An SVG badge with the totals of functions and lines, whichever were measured. */
#include "report/writers.h"

#include "analysis/totals.h"
#include "report/colors.h"
#include "report/escape.h"

enum { PIXELS_PER_LETTER = 7, MARGIN = 6, MOST_FIELDS = 3 };

struct field {
    size_t start, end; /* in the text */
    const char *color;
};

static size_t field_width(struct field field)
{
    return (field.end - field.start) * PIXELS_PER_LETTER + 2 * (size_t)MARGIN;
}

/* The fields' words go into `text`, with a blank between each two. */
static size_t gather_fields(const struct sheet *sheet, struct buffer *text, struct field *fields)
{
    static const char *const colors[GRADES] = {"#c62828", "#9a6700", "#2e7d32"};
    struct figures total = total_figures(sheet->model, CURRENT);
    size_t count = 0;
    buffer_append_string(text, "coverage");
    fields[count++] = (struct field){0, text->length, "#555"};
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric <= COVTAB_LINES; metric++) {
        struct fraction share = {total.of[metric].hit, total.of[metric].total};
        if (!figure_is_measured(total.of[metric]))
            continue;
        buffer_append_byte(text, ' ');
        size_t start = text->length;
        fraction_append_percent(text, share, sheet->decimals);
        buffer_append_string(text, "% ");
        buffer_append_string(text, metric_name(metric));
        fields[count++] = (struct field){start, text->length, colors[grade_of(share)]};
    }
    if (count == 1) {
        buffer_append_string(text, " unknown");
        fields[count++] = (struct field){fields[0].end + 1, text->length, "#767676"};
    }
    return count;
}

covtab_status write_badge(struct printer *printer, struct sheet *sheet)
{
    struct buffer *out = &printer->text, text = {.allocator = out->allocator};
    struct field fields[MOST_FIELDS];
    size_t count = gather_fields(sheet, &text, fields), width = 0;
    for (size_t i = 0; i < count; i++)
        width += field_width(fields[i]);

    buffer_append_string(out,
                         "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" height=\"20\"");
    append_xml_number(out, "width", width);
    append_xml_attribute(out, "aria-label", buffer_slice(&text));
    buffer_append_string(out, " font-family=\"Verdana,DejaVu Sans,sans-serif\" font-size=\"11\" "
                              "text-anchor=\"middle\">\n");
    for (size_t i = 0, left = 0; i < count; left += field_width(fields[i++])) {
        buffer_append_string(out, "  <rect height=\"20\"");
        append_xml_number(out, "x", left);
        append_xml_number(out, "width", field_width(fields[i]));
        append_xml_attribute(out, "fill", slice_from(fields[i].color));
        buffer_append_string(out, "/>\n  <text y=\"14\" fill=\"#fff\"");
        append_xml_number(out, "x", left + field_width(fields[i]) / 2);
        buffer_append_byte(out, '>');
        buffer_append(out,
                      slice_skip(slice_head(buffer_slice(&text), fields[i].end), fields[i].start));
        buffer_append_string(out, "</text>\n");
    }
    buffer_append_string(out, "</svg>\n");
    out->failed |= text.failed;
    buffer_release(&text);
    return COVTAB_OK;
}
