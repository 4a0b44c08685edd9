/* The lines of a file that no test loaded are guessed from its text, and a saved report may bring
 * such guesses. They give way to any run that has measured the file. */
#ifndef COVTAB_RESOLVE_FUNCTIONS_GUESSES_H
#define COVTAB_RESOLVE_FUNCTIONS_GUESSES_H

#include "model/model.h"

/* Before coverage is gathered. Sets `is_untested` of the homes that have nothing but guesses. */
covtab_status settle_guesses(struct model *model);

#endif
