/* A function is a source and a readable name. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_IDENTITY_H
#define COVTAB_RESOLVE_FUNCTIONS_IDENTITY_H

#include "model/model.h"

/* Moves each function to its source's home, and merges those of one name there. */
covtab_status merge_same_functions(struct model *model);

/* For a grouping of the model's functions: are these two spelled alike? */
bool have_same_name(const void *context, size_t item, size_t other);

#endif
