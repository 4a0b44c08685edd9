#include "resolve/paths/paths.h"

#include "resolve/paths/roots.h"
#include "resolve/paths/short_paths.h"

covtab_status resolve_paths(struct model *model, const covtab_load_options *options)
{
    model_drop_homeless(model);
    TRY(model_find_homes(model));
    if (!options->exact_paths && model->runs.count > 1) {
        TRY(join_roots(model));
        TRY(join_short_paths(model));
    }
    for (size_t i = 0; i < model->sources.count; i++)
        model->sources.items[i]->from_top = model->sources.items[i]->path;
    return COVTAB_OK;
}
