/* An object: the notes that a compiler wrote for one source, and the data of its runs. */
#ifndef COVTAB_READ_GCOV_OBJECT_H
#define COVTAB_READ_GCOV_OBJECT_H

#include "read/gcov/gcov.h"
#include "read/gcov/records.h"

#define STALE_PROBLEM                                                                        \
    "the data are from another build than their notes; delete the .gcda files, and run the " \
    "tests again"

#define EMPTY_DATA_PROBLEM \
    "the data are empty, and count as no run; check that the tests ended normally"

extern const struct notice empty_data;

enum { ON_TREE = 1, FAKE = 2, FALLS_THROUGH = 4 }; /* the flags of an arc */

/* A function, as the notes describe it. */
struct outline {
    struct signature signature;
    struct slice symbol;
    uint32_t file, line, end_line;
    struct slice graph, lines; /* the records of each */
    uint32_t block_count, arc_count;
    /* A counter for each arc that is not on the tree, and then two masks for each condition. */
    uint32_t first_counter, counter_count, condition_count;
    bool is_artificial; /* gcc wrote it, and gcov shows nothing of it */
};

struct object {
    struct reader *reader;
    const covtab_allocator *allocator;
    struct header header;
    bool is_clang, has_data;
    ARRAY(struct outline) functions;
    struct index by_signature;
    uint64_t *counters;

    struct dictionary files;     /* their paths, by number */
    struct dictionary spellings; /* names as stored; the value is the file's number, plus 1 */
    struct slice last_spelling;
    uint32_t last_file;
    struct buffer path;

    uint64_t steps_left; /* of the work that may grow faster than the notes do */
};

struct object object_start(struct reader *reader);
void object_release(struct object *object);

/* Outlines the functions. The bytes must last as long as the object. */
covtab_status object_read_notes(struct object *object, struct slice bytes);

/* Adds the counters of one file of data. */
covtab_status object_add_data(struct object *object, const struct part *part);

static inline struct cursor object_cursor(const struct object *object, struct slice bytes)
{
    return cursor_over(&object->header.records, bytes);
}

covtab_status object_find_new_file(struct object *object, struct slice spelling);

/* Nearly every block names the file that the one before it named. */
static inline covtab_status object_find_file(struct object *object, struct slice spelling,
                                             uint32_t *file)
{
    if (spelling.length == 0 || !slice_equal(spelling, object->last_spelling))
        TRY(object_find_new_file(object, spelling));
    *file = object->last_file;
    return COVTAB_OK;
}

/* These give the error that the notes deserve. */
covtab_status object_is_garbled(const struct object *object);
covtab_status object_is_tangled(const struct object *object);

static inline covtab_status object_spend(struct object *object, uint64_t steps)
{
    if (steps > object->steps_left)
        return object_is_tangled(object);
    object->steps_left -= steps;
    return COVTAB_OK;
}

#endif
