/* Typed rows. Commands yield them and writers print any, so neither needs to know the other. */
#ifndef COVTAB_ANALYSIS_SHEET_H
#define COVTAB_ANALYSIS_SHEET_H

#include "base/fraction.h"
#include "base/metric.h"
#include "base/sort.h"
#include "model/model.h"

enum { MOST_COLUMNS = 14 };

/* A terminal shows columns in this order of kinds. */
enum column_kind {
    COLUMN_WORD, /* one of covtab's own */
    COLUMN_COUNT,
    COLUMN_PERCENT,
    COLUMN_NAME, /* the user's text */
    COLUMN_PATH,
    COLUMN_REMARK /* text that matters less than the path, and may hold any bytes */
};

struct column {
    const char *name;
    enum column_kind kind;
    const char *label; /* shorter, for a terminal; or NULL */
    bool has_bar;
    bool is_dispensable; /* on a narrow terminal */
    bool is_aside;       /* dim on a terminal */
    bool is_only_in_json;
};

struct value {
    struct slice text;
    struct fraction number; /* a count is its part */
    int decimals;
    bool present;
    bool is_name;  /* though in a column of paths, so a terminal keeps its start */
    uint32_t line; /* for people, after a path; or 0 */
};

enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD, TONE_TOTAL };

/* What a CI service shows of a gate or of an offender. */
struct verdict {
    struct slice title, message;
    struct slice file;        /* may be empty */
    uint32_t line, last_line; /* either may be 0 */
};

struct sheet_row {
    struct value values[MOST_COLUMNS];
    enum tone tone;
    const struct verdict *verdict; /* only from check */
};

struct sheet {
    const struct model *model;
    struct column columns[MOST_COLUMNS];
    size_t column_count, row_count;
    bool ends_in_total;
    bool has_all_functions; /* that are named, one to a row */
    bool gate_failed;
    int decimals;
    covtab_order order; /* as asked for; a page opens in it */

    /* What the output asks of the rows. */
    bool for_people;
    bool is_narrow;
    bool wants_paths_from_top;
    bool wants_worst_first; /* since only the first few are shown */

    /* Sets the row's values and tone. Threads may call it at once. */
    void (*fill)(const struct sheet *sheet, size_t index, struct sheet_row *row);
    /* Optional: appends the lines that sum a table up for people. */
    void (*sum_up)(const struct sheet *sheet, struct buffer *out);

    void **rows; /* what `fill` makes rows of */
    struct arena arena;
    struct arena *worker_arenas; /* if asked for: one for each thread */
};

struct sheet sheet_start(const struct model *model, int decimals);
void sheet_add_columns(struct sheet *sheet, const struct column *columns, size_t count);

covtab_status sheet_add_worker_arenas(struct sheet *sheet);

/* Drops any rows that it has. */
covtab_status sheet_reserve_rows(struct sheet *sheet, size_t count);

/* Sorts the rows, and keeps only the order's top. */
covtab_status sheet_sort(struct sheet *sheet, const struct sort_order *order);
void sheet_release(struct sheet *sheet);

/* A source's path as the output wants it. The title of an empty one is "(unknown)". */
struct slice sheet_path(const struct sheet *sheet, const struct source *source);
struct slice sheet_title(const struct sheet *sheet, const struct source *source);

/* For rows that are functions, which lie all over memory. */
static inline const struct function *sheet_function(const struct sheet *sheet, size_t index)
{
    enum { AHEAD = 16 };
    if (index + AHEAD < sheet->row_count)
        function_fetch_whole(sheet->rows[index + AHEAD]);
    if (index + AHEAD / 2 < sheet->row_count)
        function_fetch_name(sheet->rows[index + AHEAD / 2]);
    return sheet->rows[index];
}

static inline void set_text(struct value *value, struct slice text)
{
    value->text.bytes = text.bytes;
    value->text.length = text.length;
    value->present = text.length > 0;
    value->is_name = false;
    value->line = 0;
}

static inline void set_count(struct value *value, uint64_t count, bool present)
{
    value->number.part = count;
    value->present = present;
}

/* "3 of 4 lines hit (75.0%)", given "line". The figure has a total. */
void append_figure_in_words(struct buffer *out, struct figure figure, const char *noun,
                            int decimals);

/* What follows the noun when there are so many: "", "s" or "es". */
const char *plural_ending(const char *noun, uint64_t count);

/* Sets three values: hit, total and percent. */
void set_figure_values(struct value *values, struct figure figure, int decimals);

/* Sets three values: source, symbol and line. */
static inline void set_place_values(struct value *values, const struct model *model,
                                    const struct function *function)
{
    set_text(&values[0], model_source_of(model, function)->path);
    set_text(&values[1], function->flags & MANGLED ? function_written_symbol(function) : SLICE(""));
    set_count(&values[2], function_line(function), function->line[CURRENT] > 0);
}

#define PLACE_COLUMNS                                                     \
    {.name = "source", .kind = COLUMN_PATH, .is_aside = true},            \
        {.name = "symbol", .kind = COLUMN_NAME, .is_only_in_json = true}, \
    {                                                                     \
        .name = "line", .kind = COLUMN_COUNT, .is_only_in_json = true     \
    }

#endif
