/* What an input holds, as sums of hashes. They do not depend on the order of its records, and those
 * of counts do not depend on how the counts are split between sections or names. Sources go by
 * their files' names, since tools write the folders differently. */
#ifndef COVTAB_LOAD_DIGEST_H
#define COVTAB_LOAD_DIGEST_H

#include "read/sink.h"

/* Zero is empty. */
struct digest {
    uint64_t rows, paths;  /* of tables: each name with its hits, and each whole path */
    uint64_t calls, lines; /* each count, weighted by its file, and by its line too */
    uint64_t measured;     /* each line, whatever its count */
    struct counters files; /* a set: the place is a name's hash */
    bool has_sections;
};

uint64_t digest_file(const struct runtime *runtime, struct slice path);

/* These return false if memory runs out. */
bool digest_add_file(const struct runtime *runtime, struct digest *digest, uint64_t file);
bool digest_add_section(const struct runtime *runtime, struct digest *digest, struct slice path,
                        const struct section *section);
bool digest_add(const struct runtime *runtime, struct digest *digest, struct digest *more);

/* Sets `*sum` to a hash of the set of files. */
bool digest_sum_files(const struct runtime *runtime, struct digest *digest, uint64_t *sum);

void digest_release(const covtab_allocator *allocator, struct digest *digest);

#endif
