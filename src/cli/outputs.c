#include "cli/outputs.h"

#include "base/path.h"
#include "cli/values.h"

#include <stdlib.h>

static bool is_among(struct slice word, const char *const *words)
{
    while (*words && !slice_equal_caseless(word, slice_from(*words)))
        words++;
    return *words;
}

/* The command's own format with that extension, or else another command's, or NULL. */
static const covtab_format_facts *format_with_extension(struct slice extension, unsigned command)
{
    const covtab_format_facts *facts, *found = NULL;
    for (size_t i = 0; (facts = covtab_output_format(i)); i++) {
        if (is_among(extension, facts->extensions) && (!found || (facts->reports & command)))
            found = facts;
    }
    return found;
}

/* A name such as main.info.tmp or all.cov promises more than the table of functions that `merge`
 * writes by default, and a gate that read it later would see no lines. */
static bool promises_whole_report(struct slice name)
{
    static const char *const endings[] = {"cov", "coverage", "trace", "tracefile", "gz",  "xz",
                                          "bz2", "zst",      "zip",   "tar",       "tgz", NULL};
    struct cut cut = slice_cut(name, '.');
    bool promises = slice_equal_caseless(cut.before, SLICE("lcov"));
    while (cut.found) {
        cut = slice_cut(cut.after, '.');
        const covtab_format_facts *facts = format_with_extension(cut.before, MERGE);
        promises |= (facts && facts->reports == MERGE) || is_among(cut.before, endings);
    }
    return promises;
}

/* --format decides for a single output. Of several, it is for those whose names do not say. */
static bool choose_format(const struct settings *settings, covtab_output *output, bool on_terminal)
{
    const struct command *command = settings->command;
    struct slice name = path_name(slice_from(output->path ? output->path : "")), unpacked = name;
    slice_take_last(&unpacked, SLICE(".gz"));
    struct cut cut = slice_cut_last(unpacked, '.');
    const covtab_format_facts *named =
        cut.found ? format_with_extension(cut.after, command->id) : NULL;
    bool is_given = settings->format != UNSET;
    if (named && (named->reports & command->id) && (!is_given || settings->output_count > 1))
        output->format = named->format;
    else if (is_given)
        output->format = (covtab_format)settings->format;
    else if (named)
        return complain("%s cannot write %s, as the name %s asks; use %s, choose another name, or "
                        "give --format",
                        command->name, named->name, output->path,
                        command_names(named->reports, " or ").text);
    else if (command->id == MERGE && promises_whole_report(name))
        return complain("the name %s tells no format, and the default table has no lines; end it "
                        "in .info or .info.gz, or give --format lcov or --format tsv",
                        output->path);
    else
        output->format = on_terminal ? COVTAB_FORMAT_TABLE : COVTAB_FORMAT_TSV;
    return true;
}

static const covtab_format_facts *facts_of(covtab_format format)
{
    size_t index = 0;
    while (covtab_output_format(index)->format != format)
        index++;
    return covtab_output_format(index);
}

static bool terminal_wants_color(void)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_color && no_color[0]) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool keeps_totals(const struct settings *settings, const covtab_format_facts *facts)
{
    const char *dropping = settings->top                    ? "top"
                           : settings->merge.only_covered   ? "covered"
                           : settings->merge.only_uncovered ? "uncovered"
                                                            : NULL;
    if (dropping && facts->has_totals)
        return complain("--%s leaves out rows, which would falsify the totals of %s; drop it, or "
                        "choose a format of rows, such as tsv",
                        dropping, facts->name);
    return true;
}

static bool choose_output(struct settings *settings, const char *name, covtab_output *output)
{
    unsigned width = 0;
    *output = settings->output;
    output->path = strcmp(name, "-") == 0 ? NULL : name;
    bool on_terminal = !output->path && covtab_is_terminal(COVTAB_STDOUT, &width);
    output->width = settings->width == NO_NUMBER ? width : (unsigned)settings->width;
    output->color = settings->color == COLOR_ALWAYS ||
                    (settings->color == COLOR_AUTO && on_terminal && terminal_wants_color());
    if (settings->precision != NO_NUMBER)
        output->decimals = settings->precision ? (int)settings->precision : COVTAB_NO_DECIMALS;
    if (settings->command->id == DEMANGLE)
        return true;
    if (output->path && !strings_add(&settings->arena, &settings->load.output_paths, name))
        return complain_of_memory();
    if (!choose_format(settings, output, on_terminal))
        return false;
    const covtab_format_facts *facts = facts_of(output->format);
    settings->load.needs_checkout |= settings->command->id == SHOW || facts->needs_checkout;
    return keeps_totals(settings, facts);
}

bool choose_outputs(struct settings *settings)
{
    covtab_strings names = settings->output_names;
    if (settings->command->id == DEMANGLE && names.count > 1)
        return complain("demangle writes as it reads, so it takes one --output");
    settings->output_count = larger(names.count, 1);
    settings->outputs =
        arena_allocate(&settings->arena, settings->output_count * sizeof *settings->outputs);
    if (!settings->outputs)
        return complain_of_memory();
    for (size_t i = 0; i < settings->output_count; i++) {
        if (!choose_output(settings, names.count ? names.items[i] : "-", &settings->outputs[i]))
            return false;
    }
    return true;
}
