#include "analysis/neighbours.h"

#include "base/ending.h"
#include "base/path.h"

static const struct source *look_up(const struct neighbours *neighbours,
                                    const struct dictionary *dictionary, struct slice key)
{
    const struct dictionary_entry *entry = dictionary_find(dictionary, key);
    return entry ? neighbours->lineup->model->sources.items[entry->value - 1] : NULL;
}

/* The first source stands for all, unless a later one is better known. */
static covtab_status enter(const struct neighbours *neighbours, struct dictionary *dictionary,
                           struct slice key, const struct source *source, bool *is_new)
{
    const struct source *known = look_up(neighbours, dictionary, key);
    *is_new =
        !known || (source->home && !known->home) || (source->in_checkout > known->in_checkout);
    struct dictionary_entry *entry = dictionary_add(dictionary, key);
    if (entry && *is_new)
        entry->value = (uint64_t)source->number + 1;
    return memory_status(entry);
}

static covtab_status add_source(struct neighbours *neighbours, const struct source *source)
{
    struct slice path = source->from_top;
    bool is_new;
    TRY(enter(neighbours, &neighbours->extensions, path_extension(path), source, &is_new));
    for (is_new = source->home && !path_is_absolute(path); is_new && path.length > 0;) {
        path = path_folder(path);
        TRY(enter(neighbours, &neighbours->folders, path, source, &is_new));
    }
    return COVTAB_OK;
}

/* An input's folder holds what the tools have made. But in a build among the project's own
 * sources, a new file is the user's. Gives the folder from the top, or an empty path. */
static covtab_status add_report_folder(struct neighbours *neighbours, struct slice *folder)
{
    struct buffer *located = &neighbours->lineup->path;
    TRY(checkout_locate(neighbours->lineup->model->checkout, *folder, located));
    const struct source *source = look_up(neighbours, &neighbours->folders, buffer_slice(located));
    bool counts = !path_is_absolute(buffer_slice(located)) && !(source && source->in_checkout);
    *folder = counts ? buffer_slice(located) : SLICE("");
    return memory_status(folder->length == 0 || dictionary_add(&neighbours->reports, *folder));
}

/* The folders above are the tools' too, up to one that has sources. That can be told only if the
 * run's sources were found in the checkout. */
static covtab_status add_run(struct neighbours *neighbours, const struct run *run)
{
    struct slice folder = path_folder(run->input);
    bool is_placed = false;
    TRY(add_report_folder(neighbours, &folder));
    for (size_t i = 0; !is_placed && i < run->sources.count; i++)
        is_placed = neighbours->lineup->model->sources.items[run->sources.items[i]]->in_checkout;
    while (is_placed && (folder = path_folder(folder)).length > 0 &&
           !dictionary_find(&neighbours->folders, folder))
        TRY(memory_status(dictionary_add(&neighbours->reports, folder)));
    return COVTAB_OK;
}

covtab_status neighbours_start(struct neighbours *neighbours, struct lineup *lineup,
                               covtab_strings inputs)
{
    const struct model *model = lineup->model;
    struct dictionary empty = dictionary_start(lineup->runtime);
    *neighbours = (struct neighbours){lineup, empty, empty, empty};
    for (size_t i = 0; i < lineup->by_ending.count; i++)
        TRY(add_source(neighbours, lineup->by_ending.items[i]));
    for (size_t i = 0; i < inputs.count; i++) {
        struct slice folder = slice_from(inputs.items[i]); /* nothing lies in it if it is a file */
        TRY(add_report_folder(neighbours, &folder));
    }
    for (size_t i = 0; inputs.count > 0 && i < model->runs.count; i++) {
        if (model->runs.items[i].input.length > 0)
            TRY(add_run(neighbours, &model->runs.items[i]));
    }
    return COVTAB_OK;
}

bool neighbours_have_extension(const struct neighbours *neighbours, struct slice path)
{
    return dictionary_find(&neighbours->extensions, path_extension(path));
}

bool neighbours_is_among_reports(const struct neighbours *neighbours, struct slice path)
{
    while (!path_is_root(path) && !dictionary_find(&neighbours->reports, path))
        path = path_folder(path);
    return !path_is_root(path);
}

static const struct source *find_nearest(const struct neighbours *neighbours, struct slice path)
{
    const struct source *source = NULL;
    while (!(source && source->in_checkout) && !path_is_root(path)) {
        path = path_folder(path);
        source = look_up(neighbours, &neighbours->folders, path);
    }
    return source && source->in_checkout ? source : NULL;
}

/* Changes the start of `path` as `spelling` has changed that of a neighbour's. */
static void spell_alike(struct slice path, struct slice neighbour, struct slice spelling,
                        struct buffer *out)
{
    struct slice common = path_common_ending(neighbour, spelling), rest = path;
    if (common.length > 0 && path_take_ending(&neighbour, common) &&
        path_take_ending(&spelling, common) && path_take_folder(&rest, neighbour))
        path_join(out, spelling, rest);
    else
        path_join(out, SLICE(""), path);
}

/* Without a checkout the root is unknown. It is taken to end where a source of the file's kind has
 * the file's first folder, or else to be that source's folder. */
static void guess_written(const struct neighbours *neighbours, struct slice path,
                          struct buffer *out)
{
    const struct source *like = look_up(neighbours, &neighbours->extensions, path_extension(path));
    struct slice folder = like ? path_folder(like->written) : SLICE(""), root = folder;
    while (!path_is_root(root) && !slice_equal(path_name(root), slice_cut(path, '/').before))
        root = path_folder(root);
    root = path_is_root(root) ? folder : path_folder(root);
    path_join(out, path_is_absolute(root) && !path_is_absolute(path) ? root : SLICE(""), path);
}

void neighbours_spell_written(const struct neighbours *neighbours, struct slice path,
                              struct buffer *out)
{
    const struct source *nearest = find_nearest(neighbours, path);
    if (nearest)
        spell_alike(path, nearest->from_top, nearest->written, out);
    else
        guess_written(neighbours, path, out);
}

void neighbours_spell_shown(const struct neighbours *neighbours, struct slice path,
                            struct buffer *out)
{
    const struct source *nearest = find_nearest(neighbours, path);
    spell_alike(path, nearest ? nearest->from_top : path, nearest ? nearest->path : path, out);
}
