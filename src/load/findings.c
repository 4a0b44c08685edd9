#include "load/findings.h"

#include <stdio.h>

/* An error comes first, and the others in an order that no thread has a say in. */
static bool precedes(const struct notice *a, const struct notice *b)
{
    return a->severity != b->severity ? a->severity > b->severity
                                      : strcmp(a->of_the_rest, b->of_the_rest) < 0;
}

bool findings_keep(struct arena *arena, struct input_finding **list, const struct finding *finding)
{
    while (*list && (*list)->notice != finding->notice &&
           precedes((*list)->notice, finding->notice))
        list = &(*list)->next;
    if (!*list || (*list)->notice != finding->notice) {
        struct input_finding *fresh = arena_allocate(arena, sizeof *fresh);
        if (!fresh)
            return false;
        *fresh = (struct input_finding){.next = *list, .notice = finding->notice, .text = ""};
        *list = fresh;
    }
    if ((*list)->count == 0 || finding->line < (*list)->line) {
        struct slice text = slice_from(finding->text);
        if (!arena_keep(arena, &text))
            return false;
        (*list)->line = finding->line;
        (*list)->text = text.bytes;
    }
    (*list)->count += finding->count;
    return true;
}

static bool has_error(const struct input_finding *list)
{
    return list && list->notice == &broken_input;
}

bool input_is_broken(const struct input *input)
{
    return has_error(input->planned) || has_error(input->outcome.findings);
}

static void tell(const struct runtime *runtime, const struct input *input,
                 const struct input_finding *finding)
{
    char text[MESSAGE_SIZE + 64];
    int length = snprintf(text, sizeof text, "%s", finding->text);
    if (finding->count > 1 && !has_error(finding))
        snprintf(text + length, sizeof text - (size_t)length, " (%llu more in this file)",
                 (unsigned long long)finding->count - 1);
    runtime_tell(runtime, (covtab_diagnostic){finding->notice->severity, input_name(input),
                                              finding->line, text});
}

/* `tallies` has each notice that was met, and how many inputs had it. */
static covtab_status tell_list(const struct runtime *runtime, struct dictionary *tallies,
                               const struct input *input, const struct input_finding *finding)
{
    for (; finding; finding = finding->next) {
        struct dictionary_entry *tally = dictionary_add(tallies, KEY_OF(finding->notice));
        TRY(memory_status(tally));
        if (++tally->value <= finding->notice->most_inputs)
            tell(runtime, input, finding);
        if (has_error(finding))
            break; /* how far other threads got after it is chance */
    }
    return COVTAB_OK;
}

static covtab_status tell_all(const struct inputs *inputs, const struct runtime *runtime,
                              struct dictionary *tallies)
{
    for (size_t i = 0; i < inputs->count; i++) {
        TRY(tell_list(runtime, tallies, inputs->items[i], inputs->items[i]->planned));
        TRY(tell_list(runtime, tallies, inputs->items[i], inputs->items[i]->outcome.findings));
    }
    for (size_t i = 0; i < tallies->entries.count; i++) {
        const struct dictionary_entry *tally = &tallies->entries.items[i];
        const struct notice *notice;
        memcpy(&notice, tally->text.bytes, sizeof notice);
        size_t rest = (size_t)tally->value - smaller((size_t)tally->value, notice->most_inputs);
        if (rest > 0)
            runtime_say(runtime, notice->severity, "%zu more file%s %s", rest, plural(rest),
                        notice->of_the_rest);
    }
    return COVTAB_OK;
}

covtab_status findings_tell(const struct inputs *inputs, const struct runtime *runtime)
{
    struct dictionary tallies = dictionary_start(runtime);
    covtab_status status = tell_all(inputs, runtime, &tallies);
    dictionary_release(&tallies);
    return status;
}
