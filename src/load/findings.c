#include "load/findings.h"

#include <stdio.h>

bool findings_keep(struct inputs *inputs, struct input *input, struct sink *sink)
{
    for (enum finding_kind kind = FOUND_ERROR; kind < FINDING_KINDS; kind++) {
        struct finding *finding = &sink->findings[kind];
        if (finding->count == 0)
            continue;
        input->outcome.is_broken |= kind == FOUND_ERROR;
        struct input_finding **place = &input->outcome.findings;
        while (*place && (*place)->kind < kind)
            place = &(*place)->next;
        if (!*place || (*place)->kind != kind) {
            struct input_finding *fresh = arena_allocate(&inputs->arena, sizeof *fresh);
            if (!fresh)
                return false;
            *fresh = (struct input_finding){.next = *place, .kind = kind, .text = ""};
            *place = fresh;
        }
        if ((*place)->count == 0 || finding->line < (*place)->line) {
            struct slice text = slice_from(finding->text);
            if (!arena_keep(&inputs->arena, &text))
                return false;
            (*place)->line = finding->line;
            (*place)->text = text.bytes;
        }
        (*place)->count += finding->count;
        finding->count = 0;
    }
    return true;
}

static const struct {
    covtab_severity severity;
    size_t most_inputs;
    const char *of_the_rest;
} kinds[FINDING_KINDS] = {
    [FOUND_ERROR] = {COVTAB_ERROR, 20, "could not be read"},
    [FOUND_NO_BYTES] = {COVTAB_WARNING, 5, "had no bytes"},
    [FOUND_UNREAD] = {COVTAB_WARNING, 3, "could not be used"},
    [FOUND_NEGATIVE_COUNT] = {COVTAB_WARNING, 3, "had negative counts"},
    [FOUND_HUGE_COUNT] = {COVTAB_WARNING, 3, "had counts beyond 64 bits"},
    [FOUND_UNKNOWN_RECORD] = {COVTAB_WARNING, 3, "had unknown records"},
    [FOUND_WRONG_HEADER] = {COVTAB_WARNING, 3, "had a header that disagrees with the rows"},
    [FOUND_SUM_ROW] = {COVTAB_NOTE, 3, "had such a row"},
    [FOUND_SAME_RUN] = {COVTAB_NOTE, 1, "belonged to such a site"},
};

static void tell(const struct runtime *runtime, const struct input *input,
                 const struct input_finding *finding)
{
    char text[MESSAGE_SIZE + 64];
    int length = snprintf(text, sizeof text, "%s", finding->text);
    if (finding->count > 1 && finding->kind != FOUND_ERROR)
        snprintf(text + length, sizeof text - (size_t)length, " (%llu more in this file)",
                 (unsigned long long)finding->count - 1);
    runtime_tell(runtime, (covtab_diagnostic){kinds[finding->kind].severity, input_name(input),
                                              finding->line, text});
}

void findings_tell(const struct inputs *inputs, const struct runtime *runtime)
{
    size_t counts[FINDING_KINDS] = {0};
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = &inputs->items[i];
        if (input->only_compared && !input->outcome.is_broken && input->outcome.is_report)
            continue; /* its twin has said it all */
        for (const struct input_finding *finding = input->outcome.findings; finding;
             finding = finding->next) {
            if (++counts[finding->kind] <= kinds[finding->kind].most_inputs)
                tell(runtime, input, finding);
            if (finding->kind == FOUND_ERROR)
                break; /* how far other threads got after it is chance */
        }
    }
    for (size_t kind = 0; kind < FINDING_KINDS; kind++) {
        size_t rest = counts[kind] - smaller(counts[kind], kinds[kind].most_inputs);
        if (rest > 0)
            runtime_say(runtime, kinds[kind].severity, "%zu more file%s %s", rest, plural(rest),
                        kinds[kind].of_the_rest);
    }
}
