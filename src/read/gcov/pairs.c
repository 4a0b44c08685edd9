#include "read/gcov/pairs.h"

#include "read/folder.h"

struct pairer {
    struct plan *plan;
    struct halves notes, data, strays;
    struct dictionary known; /* by place and stem: for notes their number, plus 1, and else 1 */
    struct last_folder folder;
    struct buffer path;
};

struct place {
    struct identity folder;
    uint32_t is_baseline, role;
};

enum file_role role_by_name(struct slice path, struct slice *stem)
{
    *stem = path;
    slice_take_last(stem, SLICE(".gz"));
    enum file_role role = slice_take_last(stem, SLICE(".gcno"))   ? NOTES
                          : slice_take_last(stem, SLICE(".gcda")) ? DATA
                                                                  : NEITHER;
    /* Archives from macOS bring a `._NAME` with each file. */
    return role == NEITHER || slice_starts_with(path_name(path), SLICE("._")) ? NEITHER : role;
}

static bool is_among(struct slice name, const char *const *names)
{
    while (*names && !slice_equal(name, slice_from(*names)))
        names++;
    return *names;
}

/* The little programs with which CMake, Meson and Autoconf try the compiler out. */
static bool is_compiler_test(struct slice path)
{
    static const char *const names[] = {
        "conftest",        "sanitycheckc",      "sanitycheckcpp",  "sanitycheckf",
        "sanitycheckobjc", "sanitycheckobjcpp", "sanitycheckcuda", NULL};
    static const char *const folders[] = {"CMakeScratch", "CMakeTmp", "meson-private", NULL};
    /* A source that is compiled and linked at once has the program's name and a dash before it. */
    struct slice name = take_last_name(&path);
    struct cut dash = slice_cut_last(name, '-');
    name = slice_cut(dash.found ? dash.after : name, '.').before;
    if (is_among(name, names) ||
        (slice_starts_with(name, SLICE("CMake")) && slice_ends_with(name, SLICE("CompilerId"))))
        return true;
    while (path.length > 0) {
        struct slice folder = take_last_name(&path);
        if (is_among(folder, folders) || slice_starts_with(folder, SLICE("_CMakeLTOTest")))
            return true;
    }
    return false;
}

static bool is_output_of_gcov(struct slice path)
{
    slice_take_last(&path, SLICE(".gz"));
    slice_take_last(&path, SLICE(".json"));
    return slice_ends_with(path, SLICE(".gcov"));
}

/* Points at what is known of the file of this role that has the half's folder and stem. */
static covtab_status find_entry(struct pairer *pairer, const struct half *half, enum file_role role,
                                uint64_t **value)
{
    TRY(identify_folder(pairer->plan, &pairer->folder, half->stem));
    struct place place = {pairer->folder.identity, half->item->is_baseline, role};
    struct dictionary_entry *entry =
        dictionary_add_pair(&pairer->known, KEY_OF(place), path_name(half->stem));
    TRY(memory_status(entry));
    *value = &entry->value;
    return COVTAB_OK;
}

/* However often a file is named or found, it is read once. */
static covtab_status enter(struct pairer *pairer, struct item *item)
{
    struct half half = {.item = item};
    enum file_role role = role_by_name(item->path, &half.stem);
    if (role == NEITHER && !is_output_of_gcov(item->path))
        return COVTAB_OK;
    item->passed_over |= is_compiler_test(item->path);
    if (role == NEITHER || item->passed_over)
        return COVTAB_OK;
    uint64_t *number;
    TRY(find_entry(pairer, &half, role, &number));
    item->passed_over = *number > 0 || role == DATA;
    if (*number > 0)
        return COVTAB_OK;
    item->is_raw = role == NOTES;
    struct halves *list = role == NOTES ? &pairer->notes : &pairer->data;
    *number = list->count + 1;
    return memory_status(ARRAY_PUSH(pairer->plan->runtime->allocator, *list, half));
}

/* Enters the file that lies beside this half and completes it, unless that is known or absent. */
static covtab_status add_other_half(struct pairer *pairer, struct half half, enum file_role role)
{
    uint64_t *number;
    TRY(find_entry(pairer, &half, role, &number));
    struct identity identity = {0};
    for (int is_packed = 0; *number == 0 && is_packed <= 1 && identity.inode == 0; is_packed++) {
        pairer->path.length = 0;
        buffer_print(&pairer->path, "%.*s.%s%s", SLICE_ARGS(half.stem),
                     role == NOTES ? "gcno" : "gcda", is_packed ? ".gz" : "");
        TRY(buffer_status(&pairer->path));
        TRY(plan_identify(pairer->plan, buffer_slice(&pairer->path), &identity));
    }
    if (identity.inode == 0)
        return COVTAB_OK;
    struct item *added;
    TRY(plan_add(pairer->plan, half.item, buffer_slice(&pairer->path), &added));
    return enter(pairer, added);
}

static covtab_status pair(struct pairer *pairer)
{
    struct plan *plan = pairer->plan;
    for (size_t i = 0; i < plan->items.count; i++)
        TRY(enter(pairer, plan->items.items[i]));
    for (size_t i = 0; i < pairer->notes.count; i++)
        TRY(add_other_half(pairer, pairer->notes.items[i], DATA));
    for (size_t i = 0; i < pairer->data.count; i++) {
        struct half data = pairer->data.items[i];
        uint64_t *number;
        TRY(add_other_half(pairer, data, NOTES));
        TRY(find_entry(pairer, &data, NOTES, &number));
        if (*number > 0)
            join_halves(&pairer->notes.items[*number - 1], data.item);
        else
            TRY(memory_status(ARRAY_PUSH(plan->runtime->allocator, pairer->strays, data)));
    }
    return pairer->strays.count > 0 ? pair_strays(plan, &pairer->notes, &pairer->strays)
                                    : COVTAB_OK;
}

covtab_status plan_pairs(struct plan *plan)
{
    const covtab_allocator *allocator = plan->runtime->allocator;
    struct pairer pairer = {
        .plan = plan, .known = dictionary_start(plan->runtime), .path.allocator = allocator};
    covtab_status status = pair(&pairer);
    memory_release(allocator, pairer.notes.items);
    memory_release(allocator, pairer.data.items);
    memory_release(allocator, pairer.strays.items);
    dictionary_release(&pairer.known);
    buffer_release(&pairer.path);
    return status;
}
