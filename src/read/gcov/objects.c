/* The compiler's own files, as a format. The notes are the input, and the data are its parts. */
#include "read/gcov/pairs.h"
#include "read/gcov/tallies.h"

/* Notes that cannot be paired would count as code that never ran. */
static struct probe probe_objects(const struct head *head)
{
    struct slice stem;
    if (role_by_name(head->name, &stem) == NOTES)
        return (struct probe){.match = MATCH_SURE};
    struct header header = header_read(head->bytes);
    if (header.role == NEITHER || header.major == 0)
        return (struct probe){.match = MATCH_NONE};
    return (struct probe){MATCH_BROKEN,
                          "a compiler's notes and data are paired by their names; pass them as "
                          "files called NAME.gcno and NAME.gcda, or remove this one",
                          0};
}

static covtab_status read_files(struct object *object, struct slice notes)
{
    TRY(object_read_notes(object, notes));
    for (size_t index = 0;; index++) {
        struct part part;
        TRY(reader_part(object->reader, index, &part));
        if (!part.path)
            return tally_object(object);
        TRY(object_add_data(object, &part));
    }
}

static covtab_status read_object(struct reader *reader, struct slice *text)
{
    struct object object = object_start(reader);
    covtab_status status = read_files(&object, *text);
    object_release(&object);
    return status;
}

const struct format objects_format = {.name = "gcc's and clang's .gcno and .gcda files",
                                      .framing = FRAMING_BINARY,
                                      .traits = GCOV_TRAITS,
                                      .probe = probe_objects,
                                      .read = read_object,
                                      .plan = plan_pairs};
