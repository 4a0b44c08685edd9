/* An import path starts with the name of its module, which need not resemble the module's folder.
 * The checkout's go.mod files say which folder has which name. */
#include "base/path.h"
#include "checkout/text.h"
#include "resolve/paths/copies.h"

#define MODULE_FILE SLICE("go.mod")

struct modules {
    struct resolver *resolver;
    struct dictionary folders; /* that have been looked at */
    struct dictionary names;   /* the value is the number of the folder plus 1, or SEVERAL */
    struct buffer text;
};

#define SEVERAL UINT64_MAX

/* module NAME    module "NAME" // remark */
static struct slice module_name(struct slice text)
{
    for (struct cut cut = {.after = text}; cut.after.length > 0;) {
        cut = slice_cut(cut.after, '\n');
        struct slice name = slice_trim(slice_cut_text(cut.before, SLICE("//")).before);
        if (!slice_take(&name, SLICE("module")) || name.length == 0 || !is_space(name.bytes[0]))
            continue;
        name = slice_trim(name);
        return slice_take(&name, SLICE("\"")) ? slice_cut(name, '"').before : name;
    }
    return SLICE("");
}

static covtab_status look_in(struct modules *modules, struct slice folder)
{
    struct buffer *path = &modules->resolver->scratch;
    struct dictionary_entry *seen = dictionary_add(&modules->folders, folder);
    TRY(memory_status(seen));
    if (seen->value++ > 0)
        return COVTAB_OK;
    enum text_state state;
    path_join(path, folder, MODULE_FILE);
    TRY(buffer_status(path));
    TRY(checkout_read_text(modules->resolver->checkout, buffer_slice(path), &modules->text,
                           &state));
    struct slice name = state == TEXT_READ ? module_name(buffer_slice(&modules->text)) : SLICE("");
    if (name.length == 0)
        return COVTAB_OK;
    struct dictionary_entry *module = dictionary_add(&modules->names, name);
    TRY(memory_status(module));
    module->value = module->value ? SEVERAL : dictionary_number(&modules->folders, seen) + 1;
    return COVTAB_OK;
}

/* Without git nothing is walked, so these are all the folders that are tried. */
static covtab_status look_above(struct modules *modules, struct slice input)
{
    struct buffer located = {.allocator = modules->resolver->allocator};
    TRY(checkout_locate(modules->resolver->checkout, input, &located));
    struct place above = {buffer_slice(&located), FROM_TOP};
    while (!path_is_absolute(above.path) && place_climb(&above))
        TRY(look_in(modules, above.path));
    buffer_release(&located);
    return look_in(modules, SLICE(""));
}

/* A tracefile does not say that its paths are import paths, though one made from a profile has
 * them. */
static bool may_be_import_path(const struct spot *spot, enum side side)
{
    const struct source *source = spot->source;
    return spot->place.zone == RELATIVE && spot_is_free(spot, side) &&
           ((source->traits & TRAIT_IMPORT_PATHS) ||
            (slice_ends_with(source->written, SLICE(".go")) && !source->is_rooted));
}

static covtab_status find_modules(struct modules *modules, enum side side)
{
    const struct model *model = modules->resolver->model;
    for (size_t i = 0; i < model->runs.count; i++) {
        const struct run *run = &model->runs.items[i];
        if (run->side == side)
            TRY(look_above(modules, run->input));
    }
    const struct slice *files;
    size_t count;
    TRY(checkout_find_endings(modules->resolver->checkout, MODULE_FILE, &files, &count));
    for (size_t i = 0; i < count; i++)
        TRY(look_in(modules, path_folder(files[i])));
    return COVTAB_OK;
}

/* A tracefile's path that starts with a module's name is an import path, unless it is a file as it
 * stands. A name without a domain, such as `server`, may be a folder's, so it must lead to a file.
 */
static covtab_status recognise(struct resolver *resolver, struct source *source,
                               struct slice module, struct slice folder)
{
    struct slice at_top, in_folder, imported;
    TRY(checkout_find_file(resolver->checkout, source->written, &at_top));
    TRY(find_file_under(resolver, resolver->checkout, folder, source->written, &in_folder));
    TRY(find_file_under(resolver, resolver->checkout, folder,
                        slice_skip(source->written, module.length + 1), &imported));
    if (at_top.length + in_folder.length == 0 && (imported.length > 0 || slice_has(module, '.')))
        source->traits |= TRAIT_IMPORT_PATHS;
    return COVTAB_OK;
}

/* Modules nest, so the longest name counts. One that several have is left to the roots. */
static covtab_status place_in_module(struct modules *modules, struct spot *spot)
{
    struct resolver *resolver = modules->resolver;
    const struct dictionary_entry *module = NULL;
    for (struct place name = spot->place; !module && place_climb(&name);)
        module = dictionary_find(&modules->names, name.path);
    if (!module || module->value == SEVERAL)
        return COVTAB_OK;
    struct slice folder = modules->folders.entries.items[module->value - 1].text;
    if (!(spot->source->traits & TRAIT_IMPORT_PATHS))
        TRY(recognise(resolver, spot->source, module->text, folder));
    if (!(spot->source->traits & TRAIT_IMPORT_PATHS))
        return COVTAB_OK;
    path_join(&resolver->scratch, folder, slice_skip(spot->place.path, module->text.length + 1));
    TRY(buffer_status(&resolver->scratch));
    return spot_move(resolver, spot, (struct place){buffer_slice(&resolver->scratch), FROM_TOP});
}

covtab_status place_import_paths(struct resolver *resolver, enum side side)
{
    struct dictionary empty = dictionary_start(&resolver->runtime);
    struct modules modules = {resolver, empty, empty, {.allocator = resolver->allocator}};
    for (size_t i = 0; i < resolver->spots.count; i++) {
        if (!may_be_import_path(resolver->spots.items[i], side))
            continue;
        if (modules.folders.entries.count == 0)
            TRY(find_modules(&modules, side));
        TRY(place_in_module(&modules, resolver->spots.items[i]));
    }
    return COVTAB_OK;
}
