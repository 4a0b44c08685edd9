#include "cli/registry.h"

/* clang-format off */
const struct command commands[] = {
    {"merge", "[INPUT...]", "list every function's hits, or write LCOV, Cobertura or HTML", MERGE, {
        {"covtab merge *.txt", "add up scraped tables, most hits first"},
        {"covtab merge --uncovered --fold run.info", "list what was never called"},
        {"covtab merge -o all.info shards/", "unite tracefiles"},
        {"covtab merge -o report.html shards/", "write a page to look at"}}},
    {"summary", "[INPUT...]", "give the coverage of each source file, and the total", SUMMARY, {
        {"covtab summary --sort missed --top 10 run.info", "find the files that need tests most"},
        {"covtab summary --by dir --exclude '/usr/*' shards/", "total each folder of your own"}}},
    {"show", "[INPUT...]", "print the lines that need tests, with their code", SHOW, {
        {"covtab show build/", "read the code that never ran"},
        {"covtab show --since origin/main build/", "see what a change has left untested"},
        {"covtab show --format github shards/", "annotate a pull request"}}},
    {"check", "[INPUT...]", "fail when coverage is under a threshold", CHECK, {
        {"covtab check --fail-under-lines 50 shards/", "fail unless half of all lines ran"},
        {"covtab check --since origin/main --fail-under-lines 50 build/", "gate only a change"},
        {"covtab check --fail-under-lines '*/util/*=60' shards/", "gate a part of the project"},
        {"covtab check --baseline main.info --tolerance 0.5 run.info", "fail if coverage fell"}}},
    {"diff", "OLD NEW", "list what changed between two reports", DIFF, {
        {"covtab diff --fail-on-loss main.info run.info", "stop a change that loses a function"},
        {"covtab diff --by source main.info run.info", "see which files' coverage changed"}}},
    {"demangle", "[SYMBOL...]", "make C++ and Rust symbols readable, as c++filt does", DEMANGLE, {
        {"covtab demangle _ZN3geo5scaleEii", "read one symbol"},
        {"covtab demangle < run.info", "read every symbol in some text"}}},
    {0},
};

static const struct choice sorts[] = {
    {"hits",    COVTAB_SORT_HITS,    MERGE},
    {"name",    COVTAB_SORT_NAME,    MERGE | SUMMARY},
    {"source",  COVTAB_SORT_SOURCE,  MERGE},
    {"percent", COVTAB_SORT_PERCENT, SUMMARY},
    {"missed",  COVTAB_SORT_MISSED,  SUMMARY},
    {0},
};

static const struct choice groupings[] = {
    {"function", UNSET,            DIFF},
    {"source",   COVTAB_BY_SOURCE, SUMMARY | DIFF},
    {"dir",      COVTAB_BY_DIR,    SUMMARY},
    {"input",    COVTAB_BY_INPUT,  SUMMARY},
    {"scope",    COVTAB_BY_SCOPE,  SUMMARY},
    {0},
};

static const struct choice metrics[] = {
    {"functions", COVTAB_FUNCTIONS, SUMMARY},
    {"lines",     COVTAB_LINES,     SUMMARY},
    {"branches",  COVTAB_BRANCHES,  SUMMARY},
    {0},
};

static const struct choice colors[] = {
    {"auto",   COLOR_AUTO,   EVERY_REPORT},
    {"always", COLOR_ALWAYS, EVERY_REPORT},
    {"never",  COLOR_NEVER,  EVERY_REPORT},
    {0},
};

static const struct choice generated[] = {
    {"man",  GENERATE_MAN,  NO_COMMAND},
    {"bash", GENERATE_BASH, NO_COMMAND},
    {"zsh",  GENERATE_ZSH,  NO_COMMAND},
    {"fish", GENERATE_FISH, NO_COMMAND},
    {0},
};

#define IN(member)                 .field = offsetof(struct settings, member)
#define FLAG(member)               IN(member), .kind = TAKES_NOTHING
#define CONSTANT(member, number)   IN(member), .kind = TAKES_NOTHING, .constant = (number)
#define TEXT(member, word)         IN(member), .kind = TAKES_TEXT, .value = (word)
#define MANY(member, word)         IN(member), .kind = TAKES_MANY, .value = (word)
#define PERCENT(member)            IN(member), .kind = TAKES_PERCENT, .value = "P"
#define TOTAL(metric)              IN(check.total[metric]), .kind = TAKES_PERCENT, \
                                   .glob_field = offsetof(struct settings, check.parts[metric]), \
                                   .value = "[GLOB=]P"
#define NUMBER(member, from, to)   IN(member), .kind = TAKES_NUMBER, .value = "N", \
                                   .least = (from), .most = (to)
#define CHOICE(member, word, list) IN(member), .kind = TAKES_CHOICE, .value = (word), \
                                   .choices = (list)

const struct option options[] = {
    {.name = "by", CHOICE(by, "GROUP", groupings), .commands = SUMMARY | DIFF, .group = "Rows",
     .summary = "what gets a row; the first choice is the default"},
    {.name = "sort", CHOICE(sort, "KEY", sorts), .commands = MERGE | SUMMARY,
     .summary = "order the rows; the first choice is the default"},
    {.name = "metric", CHOICE(metric, "METRIC", metrics), .commands = SUMMARY,
     .summary = "what --sort percent and --sort missed go by; by default lines, if all sources have them"},
    {.name = "missing", FLAG(summary.missing), .commands = SUMMARY,
     .summary = "add the ranges of lines that were missed"},
    {.name = "reverse", FLAG(reverse), .commands = MERGE | SUMMARY,
     .summary = "turn the order round"},
    {.name = "top", NUMBER(top, 1, NO_NUMBER - 1), .commands = MERGE | SUMMARY,
     .summary = "keep the first N rows"},
    {.name = "uncovered", FLAG(merge.only_uncovered), .commands = MERGE,
     .summary = "list only functions that were never called"},
    {.name = "covered", FLAG(merge.only_covered), .commands = MERGE,
     .summary = "list only functions that were called"},
    {.name = "all", FLAG(all), .commands = DIFF | SHOW,
     .summary = "also list the rows that need no attention"},
    {.name = "context", NUMBER(show.context, 0, 1000000), .commands = SHOW,
     .summary = "print N lines of code before and after each miss, rather than two"},

    {.name = "fail-under-functions", TOTAL(COVTAB_FUNCTIONS), .commands = CHECK,
     .group = "Gates", .is_shared = true,
     .summary = "fail unless P percent of functions were called; with GLOB, in the matching sources together"},
    {.name = "fail-under-lines", TOTAL(COVTAB_LINES), .commands = CHECK, .is_shared = true,
     .summary = "fail unless P percent of lines ran"},
    {.name = "fail-under-branches", TOTAL(COVTAB_BRANCHES), .commands = CHECK, .is_shared = true,
     .summary = "fail unless P percent of branches were taken"},
    {.name = "fail-under-file-functions", PERCENT(check.each_file[COVTAB_FUNCTIONS]),
     .commands = CHECK, .is_shared = true,
     .summary = "fail unless P percent of each source's functions were called"},
    {.name = "fail-under-file-lines", PERCENT(check.each_file[COVTAB_LINES]), .commands = CHECK,
     .is_shared = true,
     .summary = "fail unless P percent of each source's lines ran"},
    {.name = "fail-under-file-branches", PERCENT(check.each_file[COVTAB_BRANCHES]),
     .commands = CHECK, .is_shared = true,
     .summary = "fail unless P percent of each source's branches were taken"},
    {.name = "max-uncovered", NUMBER(most_uncovered, 0, NO_NUMBER - 1), .commands = CHECK,
     .is_shared = true,
     .summary = "fail if more than N functions were never called"},
    {.name = "require", MANY(check.required, "GLOB"), .commands = CHECK, .is_shared = true,
     .summary = "fail unless matching functions exist and were all called"},
    {.name = "baseline", MANY(load.baseline, "INPUT"), .commands = CHECK,
     .completes = COMPLETE_FILE,
     .summary = "fail if a total fell below that of INPUT"},
    {.name = "tolerance", PERCENT(check.tolerance), .commands = CHECK, .is_shared = true,
     .summary = "let totals fall P points below the baseline's"},
    {.name = "fail-on-loss", FLAG(diff.fail_on_loss), .commands = DIFF, .is_shared = true,
     .summary = "fail if a function is no longer called, or is new and never called"},

    {.name = "include", MANY(load.include, "GLOB"), .commands = EVERY_REPORT, .group = "Selection",
     .is_shared = true,
     .summary = "keep only sources whose whole path matches; * also matches /"},
    {.name = "exclude", MANY(load.exclude, "GLOB"), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "leave out sources whose whole path matches"},
    {.name = "include-function", MANY(load.include_functions, "GLOB"), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "keep only functions whose readable name matches"},
    {.name = "exclude-function", MANY(load.exclude_functions, "GLOB"), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "leave out functions whose readable name matches"},
    {.name = "patch", TEXT(load.patch, "FILE"), .commands = EVERY_REPORT & ~DIFF,
     .completes = COMPLETE_FILE,
     .summary = "keep only the lines that a unified diff adds or changes"},
    {.name = "since", TEXT(load.since, "REF"), .commands = EVERY_REPORT & ~DIFF,
     .summary = "keep only the lines that changed since the work branched from the git revision REF"},
    {.name = "untested", MANY(load.untested, "GLOB"), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "count the checkout's matching files as missed, if no input has them"},
    {.name = "markers", CONSTANT(markers, COVTAB_MARKERS_ALL), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "heed LCOV_EXCL markers in every input, not just in a compiler's own data"},
    {.name = "no-markers", CONSTANT(markers, COVTAB_MARKERS_NONE), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "heed LCOV_EXCL markers in no input"},
    {.name = "no-exception-branches", FLAG(load.no_exception_branches), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "leave out the branches by which a call throws or returns"},
    {.name = "external", FLAG(load.external), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "keep the system's and the toolchain's headers, such as /usr/include"},

    {.name = "fold", FLAG(load.fold), .commands = EVERY_REPORT, .group = "Names and paths",
     .is_shared = true,
     .summary = "count a template's instances, or a constructor's variants, as one function"},
    {.name = "no-demangle", FLAG(load.keep_symbols), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "keep symbols as they are written"},
    {.name = "source-root", TEXT(load.source_root, "DIR"), .commands = EVERY_REPORT,
     .completes = COMPLETE_FOLDER,
     .summary = "take DIR as the checkout, rather than the nearest folder with .git, and show paths from there"},
    {.name = "strip-prefix", MANY(load.strip_prefixes, "DIR"), .commands = EVERY_REPORT,
     .completes = COMPLETE_FOLDER, .is_shared = true,
     .summary = "remove the folder DIR from the start of paths; * stands for one name"},
    {.name = "substitute", MANY(load.substitutions, "OLD=NEW"), .commands = EVERY_REPORT,
     .is_shared = true,
     .summary = "replace the folder OLD with NEW at the start of paths"},
    {.name = "root-at-input", FLAG(load.root_at_input), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "take relative paths from each input's package folder"},
    {.name = "exact-paths", FLAG(load.exact_paths), .commands = EVERY_REPORT, .is_shared = true,
     .summary = "never join different paths, or split equal ones"},

    {.name = "files-from", MANY(lists, "FILE"), .commands = EVERY_REPORT & ~DIFF,
     .completes = COMPLETE_FILE, .group = "Input",
     .summary = "read more INPUTs from FILE, one to a line"},
    {.name = "null", FLAG(null), .commands = EVERY_REPORT & ~DIFF,
     .summary = "expect NUL bytes between the names of --files-from"},
    {.name = "keep-going", FLAG(load.keep_going), .commands = EVERY_REPORT,
     .summary = "skip broken inputs and report the rest, but still exit 2"},
    {.name = "config", TEXT(config, "FILE"), .commands = EVERY_REPORT, .completes = COMPLETE_FILE,
     .summary = "read the settings file FILE, rather than the checkout's own"},
    {.name = "no-config", FLAG(no_config), .commands = EVERY_REPORT,
     .summary = "read no settings file"},
    {.name = "jobs", NUMBER(threads, 0, 1000000), .letter = 'j', .commands = EVERY_COMMAND,
     .summary = "use N threads, rather than one for each CPU"},

    {.name = "output", MANY(output_names, "FILE"), .letter = 'o', .commands = EVERY_COMMAND,
     .completes = COMPLETE_FILE, .group = "Output",
     .summary = "write to FILE; its extension gives a report's format, and .gz packs it"},
    {.name = "format", CHOICE(format, "FORMAT", NULL), .commands = EVERY_REPORT,
     .summary = "write this format; by default table on a terminal, and tsv elsewhere"},
    {.name = "no-header", FLAG(output.no_header), .commands = EVERY_REPORT,
     .summary = "leave out the header row"},
    {.name = "no-source", FLAG(output.no_source), .commands = MERGE,
     .summary = "leave the code out of an HTML page"},
    {.name = "lcov1", FLAG(output.lcov1), .commands = MERGE,
     .summary = "write a tracefile for lcov and genhtml 1.x, which misread end lines"},
    {.name = "precision", NUMBER(precision, 0, COVTAB_MOST_DECIMALS), .commands = EVERY_REPORT,
     .summary = "give percents N decimals, rather than one"},
    {.name = "color", CHOICE(color, "WHEN", colors), .commands = EVERY_REPORT,
     .summary = "colour the table; auto heeds NO_COLOR"},
    {.name = "width", NUMBER(width, 0, 1000000), .commands = EVERY_REPORT,
     .summary = "fit the table into N columns; 0 cuts no name"},
    {.name = "quiet", FLAG(quiet), .letter = 'q', .commands = EVERY_COMMAND,
     .summary = "show no notes, warnings or progress"},

    {.name = "help", FLAG(help), .letter = 'h', .commands = EVERY_COMMAND | NO_COMMAND,
     .group = "About covtab",
     .summary = "show the usage"},
    {.name = "version", FLAG(version), .letter = 'V', .commands = EVERY_COMMAND | NO_COMMAND,
     .summary = "show the version"},
    {.name = "generate", CHOICE(generate, "KIND", generated), .commands = NO_COMMAND,
     .summary = "write the man page, or a shell's completions"},
    {0},
};
/* clang-format on */

const struct option *option_named(struct slice name)
{
    for (const struct option *option = options; option->name; option++) {
        if (slice_equal(name, slice_from(option->name)))
            return option;
    }
    return NULL;
}

struct choice option_choice(const struct option *option, size_t index)
{
    if (option->choices)
        return option->choices[index];
    const covtab_format_facts *facts = covtab_output_format(index);
    return facts ? (struct choice){facts->name, (int)facts->format, facts->reports}
                 : (struct choice){0};
}

void append_choices(struct buffer *out, const struct option *option, unsigned for_commands,
                    const char *separator)
{
    const char *before = "";
    struct choice choice;
    for (size_t i = 0; (choice = option_choice(option, i)).name; i++) {
        if (choice.commands & for_commands) {
            buffer_append_string(out, before);
            buffer_append_string(out, choice.name);
            before = separator;
        }
    }
}

struct command_names command_names(unsigned set, const char *before_last)
{
    struct command_names names = {0};
    struct buffer out = {.bytes = names.text, .capacity = sizeof names.text - 1};
    for (const struct command *command = commands; command->name; command++) {
        if (!(set & command->id))
            continue;
        set &= ~command->id;
        if (out.length > 0)
            buffer_append_string(&out, set & EVERY_COMMAND ? ", " : before_last);
        buffer_append_string(&out, command->name);
    }
    return names;
}
