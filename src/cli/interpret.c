#include "cli/interpret.h"

#include "cli/outputs.h"
#include "cli/small_files.h"
#include "cli/values.h"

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
    struct buffer list = {.allocator = settings->arena.allocator};
    int error = read_file_up_to(strcmp(path, "-") == 0 ? NULL : path, SIZE_MAX, &list);
    bool read = error ? complain("cannot read the list of inputs %s: %s; check its path", path,
                                 strerror(error))
                      : add_listed(settings, buffer_slice(&list));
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

static size_t count_standard_inputs(covtab_strings names)
{
    size_t count = 0;
    for (size_t i = 0; i < names.count; i++)
        count += strcmp(names.items[i], "-") == 0;
    return count;
}

/* Whichever came second would be empty, and a gate would pass on what it never read. */
static bool shares_no_pipe(const struct settings *settings)
{
    const covtab_load_options *load = &settings->load;
    size_t lists = count_standard_inputs(settings->lists);
    size_t inputs = count_standard_inputs(load->inputs) + count_standard_inputs(load->baseline);
    if (load->patch && strcmp(load->patch, "-") == 0 && lists + inputs > 0)
        return complain("standard input cannot hold both the patch and the inputs; name the "
                        "files of either");
    if (lists > 0 && inputs > 0)
        return complain("standard input cannot hold both the list of inputs and an input; name "
                        "the file of either");
    return true;
}

static bool is_consistent(const struct settings *settings)
{
    if (settings->merge.only_covered && settings->merge.only_uncovered)
        return complain("--covered and --uncovered leave nothing between them; give one");
    if (settings->check.tolerance && settings->load.baseline.count == 0)
        return complain("--tolerance needs a --baseline to fall below");
    if (settings->load.patch && settings->load.since)
        return complain("--patch and --since each name the change; give one");
    if ((settings->load.patch || settings->load.since) && settings->load.baseline.count > 0)
        return complain("--baseline compares whole totals, so it cannot go with --%s; run check "
                        "once for each",
                        settings->load.patch ? "patch" : "since");
    return true;
}

static void warn_of_idle_options(const struct settings *settings)
{
    if (settings->metric != UNSET && settings->sort != COVTAB_SORT_PERCENT &&
        settings->sort != COVTAB_SORT_MISSED)
        warn_unless_quiet(settings,
                          "--metric does nothing without --sort percent or --sort missed");
    if (settings->null && settings->lists.count == 0)
        warn_unless_quiet(settings, "--null does nothing without --files-from");
}

bool interpret_settings(struct settings *settings)
{
    warn_of_idle_options(settings);
    settings->merge.order = settings->summary.order =
        (covtab_order){(covtab_sort)settings->sort, settings->reverse, settings->top};
    settings->summary.by = settings->by == UNSET ? COVTAB_BY_SOURCE : (covtab_grouping)settings->by;
    settings->summary.has_metric = settings->metric != UNSET;
    settings->summary.metric = (covtab_metric)settings->metric;
    settings->diff.by_source = settings->by == COVTAB_BY_SOURCE;
    settings->check.limit_uncovered = settings->most_uncovered != NO_NUMBER;
    settings->check.most_uncovered = settings->most_uncovered;
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++)
        settings->load.needs_checkout |= settings->check.parts[metric].count > 0;
    settings->load.per_input = settings->by == COVTAB_BY_INPUT;
    settings->load.markers = (covtab_markers)settings->markers;
    settings->diff.all = settings->show.all = settings->all;
    return is_consistent(settings) && choose_outputs(settings) && choose_inputs(settings) &&
           shares_no_pipe(settings);
}
