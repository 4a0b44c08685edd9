/* Cobertura and Clover name a method in their own way. It is the function that another format
 * starts on its line, if there is just one, or else its neighbour of the same name. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_LOOSE_NAMES_H
#define COVTAB_RESOLVE_FUNCTIONS_LOOSE_NAMES_H

#include "model/model.h"

/* Formats whose names hold are all alike. The loose ones follow, the richer first. */
static inline uint32_t source_looseness(const struct source *source)
{
    return source->traits & TRAIT_LOOSE_NAMES ? source->vocabulary : 0;
}

/* Comes before functions move to their homes, since it asks which format named them. */
covtab_status join_loose_names(struct model *model);

#endif
