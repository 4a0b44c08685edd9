#include "analysis/excerpts.h"

#include "analysis/code.h"
#include "analysis/totals.h"
#include "base/text.h"

/* What a thread keeps from one source to the next. */
struct desk {
    struct lines measured, chosen;
    struct code code;
    struct buffer text;
    char apart[128]; /* from the next thread's, which changes as often */
};

struct gathering {
    struct sheet *sheet;
    const covtab_show_options *options;
    enum excerpt_text text;
    struct desk *desks;
    struct code_gaps gaps;
};

static bool is_wanted(const struct gathering *gathering, const struct line *line)
{
    return line->status != LINE_HIT || gathering->options->all;
}

/* Returns whether any line is wanted. */
static bool count_lines(const struct gathering *gathering, const struct lines *lines,
                        struct excerpt *excerpt)
{
    bool any = false;
    for (size_t i = 0; i < lines->count; i++) {
        const struct line *line = &lines->items[i];
        any |= is_wanted(gathering, line);
        excerpt->missed += line->status == LINE_MISSED;
        excerpt->partial += line->status == LINE_PARTIAL;
        if (line->status == LINE_PARTIAL && line->branches_total > excerpt->most_branches)
            excerpt->most_branches = line->branches_total;
    }
    return any;
}

/* Chooses the lines from `first` to `last`, measured or not. `*next` is an index of the measured
 * lines that is not past `first`, and moves on. */
static bool choose_range(const covtab_allocator *allocator, struct desk *desk, size_t *next,
                         size_t first, size_t last)
{
    const struct lines *measured = &desk->measured;
    for (size_t number = first; number <= last; number++) {
        while (*next < measured->count && measured->items[*next].number < number)
            ++*next;
        struct line line = {.number = (uint32_t)number, .status = LINE_UNMEASURED};
        if (*next < measured->count && measured->items[*next].number == number)
            line = measured->items[*next];
        if (!ARRAY_PUSH(allocator, desk->chosen, line))
            return false;
    }
    return true;
}

static covtab_status choose_lines(const struct gathering *gathering, struct desk *desk,
                                  bool with_neighbours)
{
    size_t line_count = desk->code.line_count;
    size_t context = with_neighbours ? smaller(gathering->options->context, line_count) : 0;
    desk->chosen.count = 0;
    for (size_t i = 0, next = 0, unchosen = 0; i < desk->measured.count; i++) {
        const struct line *line = &desk->measured.items[i];
        if (!is_wanted(gathering, line))
            continue;
        size_t number = line->number;
        size_t first = number > context ? number - context : smaller(number, 1),
               last = larger(number, smaller(number + context, line_count));
        if (first < unchosen || (with_neighbours && line->continues))
            first = unchosen;
        TRY(memory_status(
            choose_range(gathering->sheet->arena.allocator, desk, &next, first, last)));
        unchosen = last + 1;
    }
    return COVTAB_OK;
}

static covtab_status keep_lines(const struct gathering *gathering, struct desk *desk,
                                struct arena *arena, struct excerpt *excerpt)
{
    excerpt->count = desk->chosen.count;
    excerpt->lines = arena_allocate(arena, excerpt->count * sizeof *excerpt->lines);
    TRY(memory_status(excerpt->lines));
    desk->text.length = 0;
    for (size_t i = 0; i < excerpt->count; i++) {
        const struct line *line = &desk->chosen.items[i];
        size_t start = desk->text.length;
        if (gathering->text == TIDY_TEXT)
            text_append_tidy(&desk->text, code_line(&desk->code, line->number));
        else
            buffer_append(&desk->text, code_line(&desk->code, line->number));
        excerpt->lines[i] =
            (struct excerpt_line){*line, {NULL, desk->text.length - start}, excerpt};
    }
    struct slice text = buffer_slice(&desk->text);
    TRY(memory_status(!desk->text.failed && arena_keep(arena, &text)));
    for (size_t i = 0; i < excerpt->count; i++) {
        excerpt->lines[i].text.bytes = text.bytes;
        text = slice_skip(text, excerpt->lines[i].text.length);
    }
    return COVTAB_OK;
}

static covtab_status gather(void *context, size_t index, unsigned worker)
{
    struct gathering *gathering = context;
    struct sheet *sheet = gathering->sheet;
    struct desk *desk = &gathering->desks[worker];
    struct excerpt *excerpt = sheet->rows[index];
    TRY(list_lines(sheet->arena.allocator, excerpt->source, &desk->measured));
    if (!count_lines(gathering, &desk->measured, excerpt))
        return COVTAB_OK;
    if (gathering->text != WITHOUT_TEXT) {
        TRY(code_read(sheet->model, excerpt->source, &desk->code, &gathering->gaps));
        excerpt->has_code = desk->code.state == CODE_READ;
    }
    TRY(choose_lines(gathering, desk, gathering->text == TEXT_AS_WRITTEN && excerpt->has_code));
    return keep_lines(gathering, desk, &sheet->worker_arenas[worker], excerpt);
}

static covtab_status gather_all(struct gathering *gathering)
{
    const struct model *model = gathering->sheet->model;
    const struct runtime *runtime = model->runtime;
    TRY(sheet_add_worker_arenas(gathering->sheet));
    gathering->desks = memory_allocate(runtime->allocator, runtime->threads, sizeof(struct desk));
    TRY(memory_status(gathering->desks));
    for (size_t i = 0; i < runtime->threads; i++)
        gathering->desks[i] = (struct desk){.text.allocator = runtime->allocator};
    covtab_status status =
        runtime_run(runtime, (struct job){gathering->sheet->row_count, gather, NULL, gathering});
    for (size_t i = 0; i < runtime->threads; i++) {
        struct desk *desk = &gathering->desks[i];
        memory_release(runtime->allocator, desk->measured.items);
        memory_release(runtime->allocator, desk->chosen.items);
        code_release(model, &desk->code);
        buffer_release(&desk->text);
    }
    memory_release(runtime->allocator, gathering->desks);
    return status;
}

static struct slice path_field(const void *excerpt)
{
    return ((const struct excerpt *)excerpt)->path;
}

static uint64_t rank_field(const void *context, const void *excerpt)
{
    (void)context;
    return ((const struct excerpt *)excerpt)->source->rank;
}

covtab_status add_excerpts(struct sheet *sheet, const covtab_show_options *options,
                           enum excerpt_text text)
{
    const struct model *model = sheet->model;
    struct excerpt *excerpts = arena_allocate(&sheet->arena, model->homes.count * sizeof *excerpts);
    TRY(memory_status(excerpts));
    TRY(sheet_reserve_rows(sheet, model->homes.count));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        excerpts[rank] = (struct excerpt){.source = source, .path = sheet_title(sheet, source)};
        if (source_is_listed(source, CURRENT))
            sheet->rows[sheet->row_count++] = &excerpts[rank];
    }
    struct gathering gathering = {.sheet = sheet, .options = options, .text = text};
    TRY(gather_all(&gathering));
    code_tell_gaps(model, &gathering.gaps);

    sheet->row_count = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        if (excerpts[rank].count > 0)
            sheet->rows[sheet->row_count++] = &excerpts[rank];
    }
    return sheet_sort(
        sheet, &(struct sort_order){.fields = {{.text = path_field}, {.number = rank_field}}});
}
