#include "resolve/functions/loose_names.h"

#include "base/sort.h"
#include "names/parts.h"
#include "names/spelling.h"

struct view {
    const struct model *model;
    enum side side;
};

static uint64_t place_of(const void *context, const void *item)
{
    const struct view *view = context;
    const struct function *function = item;
    return counter_place(model_source_of(view->model, function)->rank, function->line[view->side]);
}

static uint64_t looseness_of(const void *context, const void *function)
{
    return source_looseness(model_source_of(((const struct view *)context)->model, function));
}

static void join_line(const struct view *view, struct function **functions, size_t count)
{
    size_t firm = 1;
    for (; firm < count && looseness_of(view, functions[firm]) == looseness_of(view, functions[0]);
         firm++) {
        if (!spelling_equal(function_name(functions[firm]), function_name(functions[0])))
            return;
    }
    for (size_t i = firm; i < count; i++)
        function_absorb_side(functions[0], functions[i], view->side);
}

/* `add`, of `Shop\Cart.add` and of `void Shop::Cart::add(int) [2]`. */
static struct slice last_word(const struct function *function)
{
    struct slice name = slice_cut(name_parts(function_name(function)).stem, '(').before;
    size_t start = name.length;
    while (start > 0 && !slice_has(SLICE(".:\\ "), name.bytes[start - 1]))
        start--;
    return slice_skip(name, start);
}

/* One format starts a method at its declaration, and another at its first statement. */
static bool join_neighbours(const struct view *view, struct function *one, struct function *other)
{
    uint64_t looseness = looseness_of(view, one), other_looseness = looseness_of(view, other);
    if (looseness > other_looseness)
        return join_neighbours(view, other, one);
    if (looseness == other_looseness || place_of(view, one) >> 32 != place_of(view, other) >> 32 ||
        last_word(one).length == 0 || !slice_equal(last_word(one), last_word(other)))
        return false;
    other->line[view->side] = one->line[view->side];
    function_absorb_side(one, other, view->side);
    return true;
}

static covtab_status join_side(const struct view *view, struct function **functions)
{
    size_t count = 0;
    for (size_t i = 0; i < view->model->functions.count; i++) {
        struct function *function = function_ahead(&view->model->functions, i);
        if (function_is_on(function, view->side) && function->line[view->side] > 0)
            functions[count++] = function;
    }
    struct sort_order order = {.fields = {{.number = place_of}, {.number = looseness_of}},
                               .context = view};
    TRY(sort_pointers(view->model->runtime, functions, count, &order));
    struct function *single = NULL; /* the last one, if it is alone on its line and not joined */
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && place_of(view, functions[end]) == place_of(view, functions[start]))
            end++;
        join_line(view, functions + start, end - start);
        bool is_alone = end - start == 1;
        bool is_joined = is_alone && single && join_neighbours(view, single, functions[start]);
        single = is_alone && !is_joined ? functions[start] : NULL;
    }
    return COVTAB_OK;
}

static bool meets_other_format(const struct model *model)
{
    bool any_loose = false, any_other = false;
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        any_loose |= source->home && (source->traits & TRAIT_LOOSE_NAMES);
        any_other |= source->home && source->home->vocabulary != source->vocabulary;
    }
    return any_loose && any_other;
}

covtab_status join_loose_names(struct model *model)
{
    if (!meets_other_format(model))
        return COVTAB_OK;
    struct function **functions =
        memory_allocate(model->runtime->allocator, model->functions.count, sizeof *functions);
    TRY(memory_status(functions));
    covtab_status status = join_side(&(struct view){model, BASELINE}, functions);
    if (status == COVTAB_OK)
        status = join_side(&(struct view){model, CURRENT}, functions);
    memory_release(model->runtime->allocator, functions);
    model_sweep_functions(model);
    return status;
}
