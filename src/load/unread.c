#include "load/unread.h"

#include "base/path.h"
#include "read/reader.h"

static const struct notice no_bytes = {COVTAB_WARNING, 5, "had no bytes"},
                           unused = {COVTAB_WARNING, 3, "could not be used"};

static covtab_status refuse_unknown(struct sink *sink, struct slice head)
{
    struct buffer names = {.allocator = sink->runtime->allocator};
    append_format_names(&names);
    covtab_status status = names.failed
                               ? COVTAB_ERROR_MEMORY
                               : sink_fail(sink, 0, "this is %s coverage report; covtab reads %.*s",
                                           slice_has(head, '\0') ? "a binary file, and no" : "no",
                                           SLICE_ARGS(buffer_slice(&names)));
    buffer_release(&names);
    return status;
}

covtab_status explain_unread(struct sink *sink, struct input *input, struct slice head,
                             struct probe probe)
{
    bool in_folder = input->item.in_folder;
    slice_take(&head, BYTE_ORDER_MARK);
    if (slice_trim(head).length == 0 && head.length < HEAD_SIZE / 2)
        return in_folder && slice_starts_with(path_name(input->item.path), SLICE("."))
                   ? COVTAB_OK
                   : sink_warn(sink, &no_bytes, 0,
                               "the file is empty; check that the run that writes it finished");
    if (in_folder && probe.match <= MATCH_NO_DATA)
        return COVTAB_OK;
    if (in_folder && probe.match == MATCH_UNREAD)
        return sink_warn(sink, &unused, probe.line, "passed over: %s", probe.problem);
    return probe.match == MATCH_NONE ? refuse_unknown(sink, head)
                                     : sink_fail(sink, probe.line, "%s", probe.problem);
}
