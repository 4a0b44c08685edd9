/* A marker is one word, wherever it stands:
 *
 *     marker  tool "_EXCL_" kind action
 *
 * A region runs from the line of its start to the line before its stop. Regions may nest. */
#include "checkout/markers.h"

#include "base/scan.h"
#include "checkout/text.h"

enum action { LINE, START, STOP, ACTIONS };

static const char *const tools[] = {"LCOV", "GCOVR", "GCOV", "GRCOV"};
static const char *const kinds[MARKED_KINDS] = {"", "BR_", "EXCEPTION_BR_"};
static const char *const actions[ACTIONS] = {"LINE", "START", "STOP"};

struct marker {
    const char *tool;
    enum marked kind;
    enum action action;
    uint32_t line;
};

/* The open regions of one kind. */
struct regions {
    size_t depth;
    struct marker outermost, latest;
};

static bool is_in_word(char byte)
{
    return is_letter(byte) || is_digit(byte) || byte == '_';
}

/* The whole word in which `at` lies. */
static struct slice word_at(struct slice text, const char *at)
{
    const char *start = at, *end = at;
    while (start > text.bytes && is_in_word(start[-1]))
        start--;
    while (end < slice_end(text) && is_in_word(*end))
        end++;
    return slice_between(start, end);
}

static bool parse_marker(struct slice word, struct marker *marker)
{
    struct cut cut = slice_cut_text(word, SLICE("_EXCL_"));
    marker->tool = NULL;
    for (size_t i = 0; i < COUNT_OF(tools); i++) {
        if (slice_equal(cut.before, slice_from(tools[i])))
            marker->tool = tools[i];
    }
    for (marker->kind = 0; marker->tool && marker->kind < MARKED_KINDS; marker->kind++) {
        struct slice rest = cut.after;
        if (!slice_take(&rest, slice_from(kinds[marker->kind])))
            continue;
        for (marker->action = 0; marker->action < ACTIONS; marker->action++) {
            if (slice_equal(rest, slice_from(actions[marker->action])))
                return true;
        }
    }
    return false;
}

static bool heed(const covtab_allocator *allocator, struct line_ranges *ranges,
                 struct regions *open, struct marker marker)
{
    if (marker.action == LINE)
        return line_ranges_add(allocator, ranges, (struct line_range){marker.line, marker.line});
    /* One line may say the same to several tools. */
    bool is_repeat = marker.line == open->latest.line && marker.action == open->latest.action;
    open->latest = marker;
    if (is_repeat || (marker.action == STOP && open->depth == 0))
        return true;
    if (marker.action == START) {
        if (open->depth++ == 0)
            open->outermost = marker;
        return true;
    }
    return --open->depth > 0 || open->outermost.line == marker.line ||
           line_ranges_add(allocator, ranges,
                           (struct line_range){open->outermost.line, marker.line - 1});
}

/* Code has few capital Xs, so only those are looked at. Gives the end if no `_EXCL_` is left. */
static const char *find_candidate(struct slice padded, const char *from)
{
    const char *end = slice_end(padded);
    for (const char *at = from; (at = scan_find(at, end, 'X')) < end; at++) {
        if (at - padded.bytes >= 2 && memcmp(at - 2, "_EXCL_", 6) == 0)
            return at;
    }
    return end;
}

covtab_status markers_find(const covtab_allocator *allocator, struct slice padded,
                           struct markers *markers)
{
    struct regions open[MARKED_KINDS] = {{0}};
    struct marker marker = {.line = 1};
    char line_end = text_line_end(padded);
    for (const char *counted = padded.bytes, *at = counted;
         (at = find_candidate(padded, at)) < slice_end(padded);) {
        struct slice word = word_at(padded, at);
        at = slice_end(word);
        if (!parse_marker(word, &marker))
            continue;
        marker.line += (uint32_t)scan_count(slice_between(counted, at), line_end);
        counted = at;
        TRY(memory_status(heed(allocator, &markers->of[marker.kind], &open[marker.kind], marker)));
    }
    for (enum marked kind = 0; kind < MARKED_KINDS; kind++) {
        const struct marker *start = &open[kind].outermost;
        if (open[kind].depth > 0 &&
            (markers->unstopped_line == 0 || start->line < markers->unstopped_line)) {
            markers->unstopped_line = start->line;
            markers->unstopped_tool = start->tool;
            markers->unstopped_kind = kinds[kind];
        }
    }
    return COVTAB_OK;
}

void markers_release(const covtab_allocator *allocator, struct markers *markers)
{
    for (enum marked kind = 0; kind < MARKED_KINDS; kind++)
        memory_release(allocator, markers->of[kind].items);
    *markers = (struct markers){0};
}

bool markers_have(const struct markers *markers, enum marked kind)
{
    return markers->of[kind].count > 0 || (kind > 0 && markers_have(markers, kind - 1));
}

bool markers_cover(const struct markers *markers, enum marked kind, uint32_t line)
{
    for (const struct line_ranges *ranges = markers->of; ranges <= &markers->of[kind]; ranges++) {
        if (line_ranges_have(ranges->items, ranges->count, line))
            return true;
    }
    return false;
}
