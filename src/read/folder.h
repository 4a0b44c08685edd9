/* For plans that match files by their names within a folder, which has many spellings. */
#ifndef COVTAB_READ_FOLDER_H
#define COVTAB_READ_FOLDER_H

#include "base/path.h"
#include "read/plan.h"

/* A folder's files mostly come together, so the last one is remembered. Zero is none yet. */
struct last_folder {
    struct slice path;
    struct identity identity;
};

/* Makes it the folder of this file, whose path must outlast it. */
static inline covtab_status identify_folder(struct plan *plan, struct last_folder *last,
                                            struct slice file)
{
    struct slice folder = path_folder(file);
    folder = folder.length > 0 ? folder : SLICE(".");
    if (slice_equal(folder, last->path))
        return COVTAB_OK;
    last->path = folder;
    return plan_identify(plan, folder, &last->identity);
}

#endif
