#include "report/listing.h"

#include "analysis/totals.h"
#include "base/text.h"
#include "report/colors.h"
#include "report/measure.h"
#include "report/writers.h"

enum { HITS_WIDTH = 4, TAB_WIDTH = 4, NARROWEST_CODE = 16, MOST_ROWS_ON_TERMINAL = 8 };

#define RULE " \xe2\x94\x82"
#define BROKEN_RULE " \xe2\x94\x86"

/* The widths of what stands before the code. */
struct gutter {
    size_t number, branches, whole; /* the whole is without the rule */
};

static struct gutter gutter_of(const struct excerpt *excerpt)
{
    struct gutter gutter = {
        .number = count_width(excerpt->lines[excerpt->count - 1].line.number),
        .branches = excerpt->partial ? strlen(" /") + 2 * count_width(excerpt->most_branches) : 0};
    gutter.whole = strlen("! ") + gutter.number + strlen("  ") + HITS_WIDTH + gutter.branches;
    return gutter;
}

static void append_aligned(struct buffer *out, uint64_t number, size_t width)
{
    buffer_append_repeated(out, ' ', width - count_width(number));
    buffer_append_number(out, number);
}

/* 9999, 10k, 999k, 1M: the code needs the room more than the digits do. */
static void append_hits(struct buffer *out, uint64_t hits)
{
    if (count_width(hits) <= HITS_WIDTH) {
        append_aligned(out, hits, HITS_WIDTH);
        return;
    }
    const char *unit = "kMGTPE";
    for (hits /= 1000; hits >= 1000; hits /= 1000)
        unit++;
    append_aligned(out, hits, HITS_WIDTH - 1);
    buffer_append_byte(out, *unit);
}

static const char *color_of(const struct line *line)
{
    return line->status == LINE_MISSED ? RED : line->status == LINE_PARTIAL ? YELLOW : NULL;
}

static char mark_of(const struct listing_style *style, const struct line *line)
{
    if (line->status == LINE_MISSED)
        return style->missed_mark;
    return (char)(line->status == LINE_PARTIAL ? style->partial_mark : ' ');
}

static void append_gutter(struct buffer *out, const struct listing_style *style,
                          struct gutter gutter, const struct line *line)
{
    size_t branches = 0;
    buffer_append_byte(out, mark_of(style, line));
    append_aligned(out, line->number, 1 + gutter.number);
    buffer_append_repeated(out, ' ', line->has_hits ? 2 : 2 + HITS_WIDTH);
    if (line->has_hits)
        append_hits(out, line->hits);
    if (line->status == LINE_PARTIAL) {
        branches = gutter.branches;
        append_aligned(out, line->branches_hit, branches - 1 - count_width(line->branches_total));
        buffer_append_byte(out, '/');
        buffer_append_number(out, line->branches_total);
    }
    buffer_append_repeated(out, ' ', gutter.branches - branches);
}

/* Appends as much of the code as fits, and takes that from it. */
static void append_code(struct buffer *out, struct slice *code, size_t room)
{
    for (size_t used = 0; code->length > 0;) {
        if (code->bytes[0] == '\t') {
            size_t blanks = TAB_WIDTH - used % TAB_WIDTH;
            if (blanks > room - used)
                return;
            buffer_append_repeated(out, ' ', blanks);
            *code = slice_skip(*code, 1);
            used += blanks;
            continue;
        }
        struct slice piece = text_start_within(slice_cut(*code, '\t').before, room - used);
        if (piece.length == 0)
            return;
        text_append_printable(out, piece, SLICE(""));
        *code = slice_skip(*code, piece.length);
        used += code->length > 0 ? text_width(piece) : 0;
    }
}

static struct slice without_trailing_space(struct slice text)
{
    while (text.length > 0 && is_space(text.bytes[text.length - 1]))
        text.length--;
    return text;
}

/* The gutter is dim unless the line has a colour of its own, which its code then shares. */
static void append_rows(struct buffer *out, const struct listing_style *style, struct gutter gutter,
                        const struct excerpt_line *shown)
{
    const char *color = color_of(&shown->line);
    struct slice code = without_trailing_space(shown->text);
    size_t taken = gutter.whole + strlen(" | "), room = SIZE_MAX;
    if (style->width > 0)
        room = larger(style->width, taken + NARROWEST_CODE) - taken;
    for (size_t row = 1; row == 1 || (code.length > 0 && row <= style->most_rows); row++) {
        append_color(out, style->color, color ? color : DIM);
        if (row == 1) {
            append_gutter(out, style, gutter, &shown->line);
        } else {
            buffer_append_byte(out, mark_of(style, &shown->line));
            buffer_append_repeated(out, ' ', gutter.whole - 1);
        }
        buffer_append(out, code.length > 0 ? SLICE(RULE " ") : SLICE(RULE));
        append_color(out, style->color && !color, RESET);
        append_code(out, &code, room - (row == style->most_rows));
        if (row == style->most_rows && code.length > 0)
            buffer_append_string(out, ELLIPSIS);
        append_color(out, style->color && color, RESET);
        buffer_append_byte(out, '\n');
    }
}

void append_listed_line(struct buffer *out, const struct listing_style *style,
                        const struct excerpt *excerpt, size_t index)
{
    struct gutter gutter = gutter_of(excerpt);
    const struct excerpt_line *shown = &excerpt->lines[index];
    if (excerpt->has_code && index > 0 && shown[-1].line.number + 1 < shown->line.number) {
        append_color(out, style->color, DIM);
        buffer_append_repeated(out, ' ', gutter.whole);
        buffer_append_string(out, BROKEN_RULE);
        append_color(out, style->color, RESET);
        buffer_append_byte(out, '\n');
    }
    append_rows(out, style, gutter, shown);
}

void append_excerpt_counts(struct buffer *out, const struct excerpt *excerpt)
{
    if (excerpt->missed > 0 || excerpt->partial == 0) {
        buffer_append_grouped(out, excerpt->missed);
        buffer_append_string(out, excerpt->partial > 0 ? " missed, " : " missed");
    }
    if (excerpt->partial > 0) {
        buffer_append_grouped(out, excerpt->partial);
        buffer_append_string(out, " partial");
    }
}

static void append_marked_count(struct buffer *out, size_t count, const char *words, char mark)
{
    if (count == 0)
        return;
    buffer_append_string(out, ", ");
    buffer_append_grouped(out, count);
    buffer_print(out, " %s (%c)", words, mark);
}

void append_listing_sum(struct buffer *out, const struct listing_style *style,
                        const struct sheet *sheet)
{
    struct figure lines = total_figures(sheet->model, CURRENT).of[COVTAB_LINES];
    bool of_change = sheet->model->is_limited_to_change;
    size_t missed = 0, partial = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        missed += ((const struct excerpt *)sheet->rows[i])->missed;
        partial += ((const struct excerpt *)sheet->rows[i])->partial;
    }
    if (figure_is_measured(lines))
        append_figure_in_words(out, lines, of_change ? "changed line" : "line", sheet->decimals);
    else
        buffer_append_string(out, lines.unknown ? "The total of lines is not known"
                                                : "The change has no measured lines");
    append_marked_count(out, missed, "missed", style->missed_mark);
    append_marked_count(out, partial, "with a branch not taken", style->partial_mark);
    buffer_append_byte(out, '\n');
}

struct listing {
    const struct sheet *sheet;
    struct listing_style style;
};

static size_t count_lines(const void *context, size_t segment)
{
    const struct listing *listing = context;
    return ((const struct excerpt *)listing->sheet->rows[segment])->count;
}

static void append_heading(struct buffer *out, const struct excerpt *excerpt, bool color)
{
    append_color(out, color, BOLD);
    text_append_printable(out, excerpt->path, SLICE(""));
    append_color(out, color, RESET);
    buffer_append_string(out, ": ");
    append_excerpt_counts(out, excerpt);
    buffer_append_byte(out, '\n');
}

static void append_lines(const void *context, struct buffer *out, size_t segment, size_t start,
                         size_t end)
{
    const struct listing *listing = context;
    const struct excerpt *excerpt = listing->sheet->rows[segment];
    if (start == 0)
        append_heading(out, excerpt, listing->style.color);
    for (size_t index = start; index < end; index++)
        append_listed_line(out, &listing->style, excerpt, index);
    if (end == excerpt->count)
        buffer_append_byte(out, '\n');
}

covtab_status write_listing(struct printer *printer, struct sheet *sheet)
{
    const covtab_output *options = printer->options;
    struct listing listing = {sheet,
                              {.missed_mark = '!',
                               .partial_mark = '~',
                               .width = options->width,
                               .most_rows = MOST_ROWS_ON_TERMINAL,
                               .color = options->color}};
    printer->escapes_controls = false; /* each text is made printable, and the colours must pass */
    TRY(printer_segments(
        printer, &(struct segments){sheet->row_count, count_lines, append_lines, &listing}));
    append_listing_sum(&printer->text, &listing.style, sheet);
    return COVTAB_OK;
}
