/* --fold: counts functions as a reader of the source does. Of the variants of a constructor or
 * destructor, which may call each other, the largest count stands; instances of a template add. */
#ifndef COVTAB_ANALYSIS_FOLD_H
#define COVTAB_ANALYSIS_FOLD_H

#include "model/model.h"

covtab_status fold_functions(struct model *model);

#endif
