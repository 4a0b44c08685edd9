/* GitHub-flavoured Markdown that fits a pull request comment. */
#include "report/writers.h"

#include "base/text.h"
#include "report/listing.h"
#include "report/measure.h"

enum { LONGEST_COMMENT = 65536, ROOM_FOR_NOTE = 100, LONGEST_SUM = 8192, WIDEST_LISTING = 200 };

/* How many backticks it takes to enclose the text. */
static size_t fence_for(struct slice text)
{
    size_t fence = 1;
    for (size_t i = 0, run = 0; i < text.length; i++) {
        run = text.bytes[i] == '`' ? run + 1 : 0;
        fence = larger(fence, run + 1);
    }
    return fence;
}

/* The user's text as a code span, in which nothing is markup, and no @name or #12 is linked. Only a
 * bar must be escaped. */
static void append_markdown_code(struct buffer *out, struct slice text, bool in_table)
{
    size_t fence = fence_for(text);
    buffer_append_repeated(out, '`', fence);
    buffer_append_repeated(out, ' ', fence > 1);
    for (struct cut cut = {.after = text, .found = true}; cut.found;) {
        cut = slice_cut(cut.after, '|');
        text_append_printable(out, cut.before, SLICE(""));
        if (cut.found) /* renderers disagree on a bar after a backslash, so a blank parts them */
            buffer_append_string(out, !in_table                                  ? "|"
                                      : slice_ends_with(cut.before, SLICE("\\")) ? " \\|"
                                                                                 : "\\|");
    }
    buffer_append_repeated(out, ' ', fence > 1);
    buffer_append_repeated(out, '`', fence);
}

static void append_row(struct buffer *out, const struct sheet *sheet, const size_t *widths,
                       size_t index)
{
    struct sheet_row row;
    sheet->fill(sheet, index, &row);
    for (size_t i = 0; i < sheet->column_count; i++) {
        const struct value *value = &row.values[i];
        enum column_kind kind = sheet->columns[i].kind;
        if (widths[i] == 0)
            continue;
        const char *emphasis = row.tone == TONE_TOTAL && value->present ? "**" : "";
        buffer_append_string(out, "| ");
        buffer_append_string(out, emphasis);
        if (value->present && is_number_column(kind))
            append_readable_number(out, kind, value);
        else if (value->present && kind != COLUMN_WORD && !slice_equal(value->text, SLICE("TOTAL")))
            append_markdown_code(out, value->text, true);
        else if (value->present)
            buffer_append(out, value->text);
        if (value->present && kind == COLUMN_PATH)
            append_line_suffix(out, value);
        buffer_append_string(out, emphasis);
        buffer_append_byte(out, ' ');
    }
    buffer_append_string(out, "|\n");
}

/* lines_percent becomes "Lines %". */
static void append_heading(struct buffer *out, const char *name)
{
    struct cut words = slice_cut(slice_from(name), '_');
    if (slice_equal(words.before, SLICE("mcdc"))) {
        buffer_append_string(out, "MC/DC");
    } else {
        buffer_append_byte(out, (char)(name[0] - 'a' + 'A'));
        buffer_append(out, slice_skip(words.before, 1));
    }
    buffer_append_repeated(out, ' ', words.found);
    buffer_append(out, slice_equal(words.after, SLICE("percent")) ? SLICE("%") : words.after);
}

static void append_header(struct buffer *out, const struct sheet *sheet, const size_t *widths)
{
    for (int is_rule = 0; is_rule < 2; is_rule++) {
        for (size_t i = 0; i < sheet->column_count; i++) {
            if (widths[i] == 0)
                continue;
            buffer_append_string(out, "| ");
            if (is_rule)
                buffer_append_string(out, is_number_column(sheet->columns[i].kind) ? "--:" : "---");
            else
                append_heading(out, sheet->columns[i].name);
            buffer_append_byte(out, ' ');
        }
        buffer_append_string(out, "|\n");
    }
}

/* A paragraph for each line. */
static void append_sum(struct buffer *out, const struct sheet *sheet)
{
    struct buffer sum = {.allocator = out->allocator};
    sheet->sum_up(sheet, &sum);
    size_t start = out->length;
    for (struct cut line = {.after = buffer_slice(&sum)};
         (line = slice_cut(line.after, '\n')).found && out->length < start + LONGEST_SUM;) {
        buffer_append_byte(out, '\n');
        if (slice_starts_with(line.before, SLICE("--"))) /* a gate, with the user's text in it */
            append_markdown_code(out, line.before, false);
        else
            buffer_append(out, line.before);
        buffer_append_byte(out, '\n');
    }
    out->failed |= sum.failed;
    buffer_release(&sum);
}

static void append_left_out(struct buffer *out, size_t count, const char *noun)
{
    if (count > 0)
        buffer_print(out, "\n%zu more %s%s left out, to fit a comment.\n", count, noun,
                     count == 1 ? " is" : "s are");
}

static size_t count_rows_above_totals(const struct sheet *sheet)
{
    size_t count = sheet->row_count;
    for (struct sheet_row row; count > 0; count--) {
        sheet->fill(sheet, count - 1, &row);
        if (row.tone != TONE_TOTAL)
            break;
    }
    return count;
}

covtab_status write_markdown(struct printer *printer, struct sheet *sheet)
{
    struct buffer *out = &printer->text, ending = {.allocator = out->allocator};
    size_t widths[MOST_COLUMNS], rows = count_rows_above_totals(sheet), shown = 0;
    measure_columns(sheet, widths);
    if (!printer->options->no_header && sheet->row_count > 0)
        append_header(out, sheet, widths);
    for (size_t index = rows; index < sheet->row_count; index++)
        append_row(&ending, sheet, widths, index);
    if (sheet->sum_up)
        append_sum(&ending, sheet);

    for (; shown < rows; shown++) {
        size_t length = out->length;
        append_row(out, sheet, widths, shown);
        if (out->failed || out->length + ending.length + ROOM_FOR_NOTE > LONGEST_COMMENT) {
            out->length = length;
            break;
        }
    }
    buffer_append(out, buffer_slice(&ending));
    append_left_out(out, rows - shown, "row");
    out->failed |= ending.failed;
    buffer_release(&ending);
    return COVTAB_OK;
}

/* The marks are those that GitHub colours red and orange in a diff. */
static const struct listing_style listing_style = {
    .missed_mark = '-', .partial_mark = '!', .width = WIDEST_LISTING, .most_rows = 1};

/* Appends as many lines as fit the comment, and returns their number. */
static size_t append_excerpt(struct buffer *out, const struct excerpt *excerpt, struct buffer *code)
{
    enum { ROOM_FOR_END = 2 * WIDEST_LISTING + ROOM_FOR_NOTE }; /* a fence may be a row long */
    size_t start = out->length, count = 0;
    buffer_append_string(out, "\n#### ");
    append_markdown_code(out, excerpt->path, false);
    buffer_append_string(out, ": ");
    append_excerpt_counts(out, excerpt);
    buffer_append_string(out, "\n\n");
    for (code->length = 0; count < excerpt->count; count++) {
        size_t length = code->length;
        append_listed_line(code, &listing_style, excerpt, count);
        if (out->length + code->length + ROOM_FOR_END > LONGEST_COMMENT) {
            code->length = length;
            break;
        }
    }
    size_t fence = larger(fence_for(buffer_slice(code)), strlen("```"));
    buffer_append_repeated(out, '`', fence);
    buffer_append_string(out, "diff\n");
    buffer_append(out, buffer_slice(code));
    buffer_append_repeated(out, '`', fence);
    buffer_append_byte(out, '\n');
    out->length = count > 0 ? out->length : start;
    return count;
}

covtab_status write_markdown_listing(struct printer *printer, struct sheet *sheet)
{
    struct buffer *out = &printer->text, code = {.allocator = out->allocator};
    size_t left_out = 0;
    bool is_full = false;
    append_listing_sum(out, &listing_style, sheet);
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct excerpt *excerpt = sheet->rows[i];
        size_t shown = is_full ? 0 : append_excerpt(out, excerpt, &code);
        is_full = shown < excerpt->count;
        for (; shown < excerpt->count; shown++)
            left_out += excerpt->lines[shown].line.status < LINE_HIT;
    }
    append_left_out(out, left_out, "marked line");
    out->failed |= code.failed;
    buffer_release(&code);
    return COVTAB_OK;
}
