/* What two normalised paths have in common, at their ends above all. */
#ifndef COVTAB_BASE_ENDING_H
#define COVTAB_BASE_ENDING_H

#include "base/slice.h"

#include <stdint.h>

/* Removes `ending`, if it is there whole, and leaves the folder that precedes it. */
bool path_take_ending(struct slice *path, struct slice ending);

/* The most whole names with which both paths end, as a part of the first. */
struct slice path_common_ending(struct slice a, struct slice b);

/* Compares from the end, so that all paths with one ending follow it without a gap. */
int path_compare_endings(struct slice a, struct slice b);

/* Writes to `room`, which is as long as the path, a text that sorts bytewise in that order. */
struct slice path_reverse(struct slice path, char *room);

/* The innermost folder that is or holds both, as a part of the first. It may be empty. */
struct slice path_common_folder(struct slice a, struct slice b);

/* Is it empty, `/` or a drive? */
bool path_is_root(struct slice path);

/* As `/ci/job-9` and `/ci/job-10` are. */
bool path_equal_but_for_numbers(struct slice a, struct slice b);

uint32_t path_hash_caseless(uint64_t seed, struct slice path);

#endif
