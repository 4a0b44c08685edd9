/* Chains the pages that show one function table in different orders, by their names alone. */
#include "read/genhtml/genhtml.h"

#include "read/folder.h"

struct cut cut_at_function_page(struct slice name)
{
    static const char *const orders[] = {"-sort-c", "-c", "-l", "-b", "-m"};
    struct cut last = {0};
    for (struct cut cut = {.after = name};
         (cut = slice_cut_text(cut.after, SLICE(".func"))).found;) {
        struct slice rest = cut.after;
        for (size_t i = 0; i < COUNT_OF(orders) && !slice_take(&rest, slice_from(orders[i])); i++)
            continue;
        if (rest.length == 0 || slice_take(&rest, SLICE(".")))
            last = (struct cut){slice_between(name.bytes, slice_end(cut.before)), rest, true};
    }
    return last;
}

struct chains {
    struct plan *plan;
    struct dictionary repeats; /* by place and name: how often it was named */
    struct dictionary heads;   /* by place and stem: the item at the head of the chain, plus 1 */
    struct last_folder folder;
};

struct place {
    struct identity folder;
    uint32_t is_baseline, repeat;
};

/* A page comes before any text made of it, which may have lost the source. */
static bool comes_later(const struct item *item, const struct item *other)
{
    struct slice a = path_name(item->path), b = path_name(other->path);
    bool is_page = slice_ends_with(a, SLICE(".html"));
    return is_page == slice_ends_with(b, SLICE(".html")) ? slice_compare(a, b) > 0 : !is_page;
}

static void insert_in_order(struct plan *plan, size_t number, uint64_t *head_number)
{
    struct item *item = plan->items.items[number];
    struct item *head = *head_number ? plan->items.items[*head_number - 1] : NULL, **place = &head;
    while (*place && comes_later(*place, item))
        place = &(*place)->twin;
    item->twin = *place;
    *place = item;
    if (head == item)
        *head_number = number + 1;
}

/* A file that is named twice counts twice, so its second naming starts another chain. */
static covtab_status chain(struct chains *chains, size_t number)
{
    const struct item *item = chains->plan->items.items[number];
    struct slice name = path_name(item->path);
    struct slice stem = cut_at_function_page(name).before;
    if (stem.length == 0 || item->passed_over)
        return COVTAB_OK;
    TRY(identify_folder(chains->plan, &chains->folder, item->path));
    struct place place = {chains->folder.identity, item->is_baseline, 0};
    struct dictionary_entry *repeats = dictionary_add_pair(&chains->repeats, KEY_OF(place), name);
    TRY(memory_status(repeats));
    place.repeat = (uint32_t)repeats->value++;
    struct dictionary_entry *head = dictionary_add_pair(&chains->heads, KEY_OF(place), stem);
    TRY(memory_status(head));
    insert_in_order(chains->plan, number, &head->value);
    return COVTAB_OK;
}

covtab_status plan_twins(struct plan *plan)
{
    struct chains chains = {.plan = plan,
                            .repeats = dictionary_start(plan->runtime),
                            .heads = dictionary_start(plan->runtime)};
    covtab_status status = COVTAB_OK;
    for (size_t i = 0; status == COVTAB_OK && i < plan->items.count; i++)
        status = chain(&chains, i);
    dictionary_release(&chains.repeats);
    dictionary_release(&chains.heads);
    return status;
}
