/* Turns the graphs of an object's functions into lines, branches and conditions. */
#ifndef COVTAB_READ_GCOV_TALLIES_H
#define COVTAB_READ_GCOV_TALLIES_H

#include "read/gcov/object.h"

/* Gives the sink a section for each of the object's files. */
covtab_status tally_object(struct object *object);

#endif
