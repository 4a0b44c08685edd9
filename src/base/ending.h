/* The ends of normalised paths, which is what two spellings of one file have in common. */
#ifndef COVTAB_BASE_ENDING_H
#define COVTAB_BASE_ENDING_H

#include "base/slice.h"

/* Removes `ending`, if it is there whole, and leaves the folder that precedes it. */
bool path_take_ending(struct slice *path, struct slice ending);

/* The most whole names with which both paths end, as a part of the first. */
struct slice path_common_ending(struct slice a, struct slice b);

/* Compares from the end, so that all paths with one ending follow it without a gap. */
int path_compare_endings(struct slice a, struct slice b);

#endif
