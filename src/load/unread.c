#include "load/unread.h"

#include "base/path.h"
#include "load/findings.h"
#include "read/reader.h"

#include <stdio.h>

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
    if (input->item.is_required && probe.match != MATCH_BROKEN)
        return sink_fail(sink, 0,
                         "an index lists this file, but it is empty or holds no report; fetch or "
                         "write it again");
    slice_take(&head, BYTE_ORDER_MARK);
    if (slice_trim(head).length == 0 && head.length < HEAD_SIZE / 2)
        return in_folder && !suggests_coverage(path_name(input->item.path))
                   ? COVTAB_OK
                   : sink_warn(sink, &no_bytes, 0,
                               "the file is empty; check that the run that writes it finished");
    if (probe.match == MATCH_RAW || (in_folder && probe.match == MATCH_UNREAD))
        input->outcome.unconverted = probe.problem;
    if (probe.match == MATCH_RAW || (in_folder && probe.match <= MATCH_NO_DATA))
        return COVTAB_OK;
    if (in_folder && probe.match == MATCH_UNREAD)
        return sink_warn(sink, &unused, probe.line, "passed over: %s", probe.problem);
    return probe.match == MATCH_NONE ? refuse_unknown(sink, head)
                                     : sink_fail(sink, probe.line, "%s", probe.problem);
}

/* Sets the buffer to the input's folder, normalised. */
static struct slice folder_of(struct buffer *path, const struct input *input)
{
    path_join(path, SLICE(""), input->item.path);
    return path_folder(buffer_slice(path));
}

static bool add_folder_and_those_above(struct dictionary *folders, struct slice folder)
{
    for (size_t known = SIZE_MAX; known != folders->entries.count; folder = path_folder(folder)) {
        known = folders->entries.count;
        if (!dictionary_add(folders, folder))
            return false;
    }
    return true;
}

static covtab_status refuse_on_side(struct inputs *inputs, enum side side,
                                    struct dictionary *folders, struct buffer *path)
{
    dictionary_clear(folders);
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = inputs->items[i];
        if (input->outcome.format && input->kind == FILE_REGULAR && input_side(input) == side)
            TRY(memory_status(add_folder_and_those_above(folders, folder_of(path, input))));
    }
    for (size_t i = 0; i < inputs->count; i++) {
        struct input *input = inputs->items[i];
        if (!input->outcome.unconverted || input_side(input) != side ||
            (input->kind == FILE_REGULAR && dictionary_find(folders, folder_of(path, input))))
            continue;
        struct finding finding = {.notice = &broken_input, .count = 1};
        snprintf(finding.text, sizeof finding.text, "%s", input->outcome.unconverted);
        TRY(memory_status(findings_keep(&inputs->arena, &input->outcome.findings, &finding)));
    }
    return buffer_status(path);
}

covtab_status refuse_unconverted(struct inputs *inputs, const struct runtime *runtime)
{
    bool any = false;
    for (size_t i = 0; i < inputs->count; i++)
        any |= inputs->items[i]->outcome.unconverted != NULL;
    struct dictionary folders = dictionary_start(runtime);
    struct buffer path = {.allocator = runtime->allocator};
    covtab_status status = COVTAB_OK;
    for (enum side side = CURRENT; any && status == COVTAB_OK && side < SIDES; side++)
        status = refuse_on_side(inputs, side, &folders, &path);
    dictionary_release(&folders);
    buffer_release(&path);
    return status;
}
