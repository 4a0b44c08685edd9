/* Cobertura and Clover name a method in their own way. It is the function that another format
 * starts on its line, if there is just one. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_LOOSE_NAMES_H
#define COVTAB_RESOLVE_FUNCTIONS_LOOSE_NAMES_H

#include "model/model.h"

/* Comes before functions move to their homes, since it asks which format named them. */
covtab_status join_loose_names(struct model *model);

#endif
