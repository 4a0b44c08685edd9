#include "cli/interpret.h"

#include "base/path.h"
#include "cli/messages.h"
#include "cli/parse.h"
#include "cli/registry.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static bool add_listed(struct settings *settings, struct slice list)
{
    slice_take(&list, SLICE("\xef\xbb\xbf"));
    if (!settings->null && slice_has(list, '\0'))
        return complain(
            "the list of inputs holds NUL bytes; if they separate its names, add --null");
    while (list.length > 0) {
        struct cut cut = slice_cut(list, settings->null ? '\0' : '\n');
        list = cut.after;
        if (!settings->null)
            slice_take_last(&cut.before, SLICE("\r"));
        if (cut.before.length > 0 &&
            !(arena_keep(&settings->arena, &cut.before) &&
              strings_add(&settings->arena, &settings->operands, cut.before.bytes)))
            return complain_of_memory();
    }
    return true;
}

static bool read_list(struct settings *settings, const char *path)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    struct buffer list = {.allocator = settings->arena.allocator};
    while (file && !feof(file) && !ferror(file) && buffer_reserve(&list, BUFSIZ))
        list.length += fread(list.bytes + list.length, 1, list.capacity - list.length, file);
    bool read = !file || ferror(file)
                    ? complain("cannot read the list of inputs %s: %s; check its path", path,
                               strerror(errno))
                : list.failed ? complain_of_memory()
                              : add_listed(settings, buffer_slice(&list));
    if (file && file != stdin)
        fclose(file);
    buffer_release(&list);
    return read;
}

static bool choose_inputs(struct settings *settings)
{
    static const char *const standard_input[] = {"-"};
    for (size_t i = 0; i < settings->lists.count; i++) {
        if (!read_list(settings, settings->lists.items[i]))
            return false;
    }
    covtab_strings inputs = settings->operands;
    if (settings->command->id == DIFF) {
        if (inputs.count != 2)
            return complain(
                "diff takes two inputs, OLD and NEW; either may be a folder of reports");
        settings->load.baseline = (covtab_strings){inputs.items, 1};
        inputs = (covtab_strings){inputs.items + 1, 1};
    }
    if (inputs.count == 0 && settings->lists.count > 0)
        return complain("the list of inputs is empty; check the command that writes it");
    settings->load.inputs = inputs.count > 0 ? inputs : (covtab_strings){standard_input, 1};
    return true;
}

static bool choose_format(struct settings *settings, bool on_terminal)
{
    const char *path = settings->output.path;
    struct slice extension = slice_cut_last(path_name(slice_from(path ? path : "")), '.').after;
    const char *foreign = NULL;
    const covtab_format_facts *facts;
    for (size_t i = 0; settings->format == UNSET && (facts = covtab_output_format(i)); i++) {
        if (!facts->extensions[0] ||
            !slice_equal_caseless(extension, slice_from(facts->extensions[0])))
            continue;
        if (facts->reports & settings->command->id)
            settings->format = (int)facts->format;
        foreign = facts->name;
    }
    if (settings->format == UNSET && foreign)
        return complain(
            "%s cannot write %s, as the name %s asks; choose another name, or give --format",
            settings->command->name, foreign, path);
    settings->output.format = settings->format != UNSET ? (covtab_format)settings->format
                              : on_terminal             ? COVTAB_FORMAT_TABLE
                                                        : COVTAB_FORMAT_TSV;
    return true;
}

static bool terminal_wants_color(void)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_color && no_color[0]) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool choose_output(struct settings *settings)
{
    covtab_output *output = &settings->output;
    unsigned width = 0;
    if (output->path && strcmp(output->path, "-") == 0)
        output->path = NULL;
    bool on_terminal = !output->path && covtab_is_terminal(COVTAB_STDOUT, &width);
    output->width = settings->width == NO_NUMBER ? width : (unsigned)settings->width;
    output->color = settings->color == COLOR_ALWAYS ||
                    (settings->color == COLOR_AUTO && on_terminal && terminal_wants_color());
    if (settings->precision != NO_NUMBER)
        output->decimals = settings->precision ? (int)settings->precision : COVTAB_NO_DECIMALS;
    settings->load.output_path = output->path;
    return settings->command->id == DEMANGLE || choose_format(settings, on_terminal);
}

static bool is_consistent(const struct settings *settings)
{
    for (size_t i = 0; i < settings->load.substitutions.count; i++) {
        if (!strchr(settings->load.substitutions.items[i], '='))
            return complain("--substitute takes OLD=NEW, not '%s'",
                            settings->load.substitutions.items[i]);
    }
    if (settings->merge.only_covered && settings->merge.only_uncovered)
        return complain("--covered and --uncovered leave nothing between them; give one");
    if (settings->check.tolerance && settings->load.baseline.count == 0)
        return complain("--tolerance needs a --baseline to fall below");
    return true;
}

bool interpret_settings(struct settings *settings)
{
    settings->merge.order =
        (covtab_order){(covtab_sort)settings->sort, settings->reverse, settings->top};
    settings->check.limit_uncovered = settings->most_uncovered != NO_NUMBER;
    settings->check.most_uncovered = settings->most_uncovered;
    settings->load.per_input = settings->by == COVTAB_BY_INPUT;
    return is_consistent(settings) && choose_output(settings) && choose_inputs(settings);
}
