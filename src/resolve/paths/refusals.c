#include "resolve/paths/refusals.h"

#include "base/ending.h"
#include "base/path.h"

#include <stdio.h>

#define IN_THE_CHECKOUT "Run covtab in the project's checkout, or name that with --source-root DIR"

static struct buffer *start_message(struct resolver *resolver)
{
    resolver->scratch.length = 0;
    return &resolver->scratch;
}

/* Paths are given whole, however long, since they are to be pasted. */
static covtab_status refuse(struct resolver *resolver)
{
    const char *text = buffer_string(&resolver->scratch);
    TRY(memory_status(text));
    runtime_tell(resolver->model->runtime, (covtab_diagnostic){COVTAB_ERROR, .text = text});
    return COVTAB_ERROR_INPUT;
}

/* As one word for a shell. */
static void append_option(struct buffer *out, const char *option, struct slice path,
                          const char *end)
{
    bool is_plain = !strchr(end, '*');
    for (size_t i = 0; i < path.length; i++) {
        char byte = path.bytes[i];
        is_plain &= is_letter(byte) || is_digit(byte) || slice_has(SLICE("/._-+:@,"), byte);
    }
    buffer_print(out, " %s %s", option, is_plain ? "" : "'");
    for (size_t i = 0; i < path.length; i++)
        buffer_append(out,
                      path.bytes[i] == '\'' ? SLICE("'\\''") : (struct slice){&path.bytes[i], 1});
    buffer_print(out, "%s%s", end, is_plain ? "" : "'");
}

/* One of the two roots as an input wrote it, with the path of a file in it. */
struct example {
    struct slice root, path;
    bool is_rewritten;
};

static struct example example_of(const struct evidence *evidence, size_t index)
{
    struct range range = evidence->ranges[index];
    const struct copy *copy = evidence->alike[index] ? evidence->alike[index] : range.first;
    struct example example = {copy_written(copy), copy_written(copy),
                              copy->spots[0]->source->is_rewritten};
    if (!path_take_ending(&example.root, range_path_of(range, copy)))
        example.root = range.folder.path;
    return example;
}

static struct slice name_of_root(struct slice root)
{
    return root.length > 0 ? root : SLICE(".");
}

static struct slice name_of_base(struct place folder)
{
    return folder.zone == FROM_TOP ? name_of_root(folder.path) : SLICE("an unknown folder");
}

static bool has_third_sibling(const struct evidence *evidence, const struct pairs *pairs)
{
    struct place a = evidence->ranges[0].folder, b = evidence->ranges[1].folder;
    struct slice parent = path_folder(a.path);
    if (a.zone != ABSOLUTE || !slice_equal(parent, path_folder(b.path)) || path_is_root(parent))
        return false;
    for (size_t i = 0; i < 2 * pairs->count; i++) {
        struct place root = pairs->items[i / 2].roots[i % 2];
        if (slice_equal(path_folder(root.path), parent) && !place_equal(root, a) &&
            !place_equal(root, b))
            return true;
    }
    return false;
}

/* Only the first --strip-prefix that matches a path applies. So the inner root goes first, and a
 * path that has lost a prefix already needs the other option. */
static void append_joining_options(struct buffer *out, const struct example examples[2],
                                   bool is_family)
{
    if (is_family && !examples[0].is_rewritten) {
        append_option(out, "--strip-prefix", path_folder(examples[0].root), "/*");
        return;
    }
    bool second_is_inner = path_take_folder(
        &(struct slice){examples[1].root.bytes, examples[1].root.length}, examples[0].root);
    for (size_t i = 0; i < 2; i++) {
        const struct example *example = &examples[i != second_is_inner];
        if (example->root.length > 0)
            append_option(out, example->is_rewritten ? "--substitute" : "--strip-prefix",
                          example->root, example->is_rewritten ? "=" : "");
    }
}

/* No prefix can tell apart what inputs have written alike. */
static covtab_status refuse_bases(struct resolver *resolver, const struct evidence *evidence,
                                  struct slice written)
{
    buffer_print(start_message(resolver),
                 "%.*s may be one file or two: its copies are alike, but it starts in %.*s for one "
                 "input and in %.*s for another. If each input lies in the folder of its own "
                 "package, add --root-at-input; if it is one file, add --exact-paths",
                 SLICE_ARGS(written), SLICE_ARGS(name_of_base(evidence->ranges[0].folder)),
                 SLICE_ARGS(name_of_base(evidence->ranges[1].folder)));
    return refuse(resolver);
}

covtab_status refuse_roots(struct resolver *resolver, const struct evidence *evidence,
                           const struct pairs *pairs)
{
    const struct example examples[] = {example_of(evidence, 0), example_of(evidence, 1)};
    if (slice_equal(examples[0].path, examples[1].path))
        return refuse_bases(resolver, evidence, examples[0].path);
    struct buffer *out = start_message(resolver);
    size_t unsure = evidence->counting - evidence->agreeing - evidence->differing;
    buffer_print(
        out,
        "%.*s and %.*s may be one file or two. Of %zu file%s in %.*s and %zu in %.*s, both "
        "have %zu: %zu alike, %zu partly alike and %zu different. ",
        SLICE_ARGS(examples[0].path), SLICE_ARGS(examples[1].path), evidence->ranges[0].count,
        plural(evidence->ranges[0].count), SLICE_ARGS(name_of_root(examples[0].root)),
        evidence->ranges[1].count, SLICE_ARGS(name_of_root(examples[1].root)), evidence->common,
        evidence->agreeing, unsure, evidence->differing);
    bool is_in_checkout = resolver->is_tracked && evidence->ranges[0].folder.zone == FROM_TOP &&
                          evidence->ranges[1].folder.zone == FROM_TOP;
    buffer_append_string(out,
                         is_in_checkout ? "Git does not track both. So" : IN_THE_CHECKOUT ". Or");
    buffer_append_string(out, ", if these folders are one project, add");
    append_joining_options(out, examples, has_third_sibling(evidence, pairs));
    buffer_append_string(out, "; if they are different code, add --exact-paths");
    return refuse(resolver);
}

covtab_status refuse_checkout(struct resolver *resolver, const struct evidence *evidence)
{
    struct slice a = copy_written(evidence->unlike[0]), b = copy_written(evidence->unlike[1]);
    struct slice ending = path_common_ending(a, b);
    struct example examples[] = {{a, a, evidence->unlike[0]->spots[0]->source->is_rewritten},
                                 {b, b, evidence->unlike[1]->spots[0]->source->is_rewritten}};
    path_take_ending(&examples[0].root, ending);
    path_take_ending(&examples[1].root, ending);
    struct buffer *out = start_message(resolver);
    buffer_print(
        out,
        "%.*s and %.*s would be one file of the checkout %.*s, but they differ, as %zu of "
        "the %zu files in both roots do. It may be another project's checkout, or the runs "
        "are of different revisions. " IN_THE_CHECKOUT ". Or, if they are one file, add",
        SLICE_ARGS(a), SLICE_ARGS(b), SLICE_ARGS(checkout_top(resolver->checkout)),
        evidence->differing, evidence->common);
    append_joining_options(out, examples, false);
    buffer_append_string(out, "; if they are two, add --exact-paths");
    return refuse(resolver);
}

covtab_status refuse_sibling(struct resolver *resolver, struct slice written, struct slice file,
                             struct slice root)
{
    struct buffer *out = start_message(resolver);
    buffer_print(out,
                 "%.*s may be the project's %.*s, which lies outside %.*s, and must not count as "
                 "a file inside. Name the whole project with",
                 SLICE_ARGS(written), SLICE_ARGS(file),
                 SLICE_ARGS(checkout_top(resolver->checkout)));
    append_option(out, "--source-root", checkout_top(resolver->whole), "");
    buffer_append_string(out, ", and choose a part with --include; or leave that input out");
    if (root.length > 0) {
        buffer_append_string(out, ". If it is a file inside, add");
        append_option(out, "--strip-prefix", root, "");
    }
    return refuse(resolver);
}

covtab_status refuse_two_files(struct resolver *resolver, struct slice written, struct slice a,
                               struct slice b)
{
    bool is_in_order = slice_compare(a, b) < 0;
    buffer_print(start_message(resolver),
                 "%.*s is %.*s for one input and %.*s for another. Merge each of them alone with "
                 "--source-root, and then the results; or add --root-at-input, which starts each "
                 "input's paths at its own folder, or --exact-paths, which takes them for one file",
                 SLICE_ARGS(written), SLICE_ARGS(is_in_order ? a : b),
                 SLICE_ARGS(is_in_order ? b : a));
    return refuse(resolver);
}

static struct slice name_of_run(const struct run *run)
{
    return run->input.length > 0 ? run->input : SLICE("a pipe");
}

covtab_status refuse_equal_path(struct resolver *resolver, struct slice path,
                                const struct run *const runs[2], bool by_names)
{
    if (runs[0] == runs[1]) {
        buffer_print(start_message(resolver),
                     "%.*s may be one file or two: %.*s has it twice, with different %s. If that "
                     "holds the reports of several packages, pass them as separate files; if it is "
                     "one file, add --exact-paths",
                     SLICE_ARGS(path), SLICE_ARGS(name_of_run(runs[0])),
                     by_names ? "functions" : "lines");
        return refuse(resolver);
    }
    buffer_print(
        start_message(resolver),
        "%.*s may be one file or two: it has different %s in %.*s and in %.*s. " IN_THE_CHECKOUT
        ". Or, if each input lies in the folder of its own package, add --root-at-input; if "
        "it is one file, add --exact-paths",
        SLICE_ARGS(path), by_names ? "functions" : "lines", SLICE_ARGS(name_of_run(runs[0])),
        SLICE_ARGS(name_of_run(runs[1])));
    return refuse(resolver);
}

covtab_status refuse_letter_case(struct resolver *resolver, const struct copy *a,
                                 const struct copy *b)
{
    struct buffer *out = start_message(resolver), rule = {.allocator = resolver->allocator};
    buffer_print(out,
                 "%.*s and %.*s may be one file or two: they differ only in case, and are partly "
                 "alike. " IN_THE_CHECKOUT ". Or, if they are one file, add",
                 SLICE_ARGS(copy_written(a)), SLICE_ARGS(copy_written(b)));
    buffer_print(&rule, "%.*s=%.*s", SLICE_ARGS(copy_written(b)), SLICE_ARGS(copy_written(a)));
    TRY(buffer_status(&rule));
    append_option(out, "--substitute", buffer_slice(&rule), "");
    buffer_append_string(out, "; if they are two, add --exact-paths");
    return refuse(resolver);
}

static struct slice name_in_note(const struct evidence *evidence, size_t index)
{
    struct slice root = example_of(evidence, index).root;
    return root.length > 0 ? root : SLICE("(relative paths)");
}

void tell_of_joined_roots(const struct resolver *resolver, const struct evidence *evidence,
                          size_t more)
{
    char others[64] = "";
    if (more > 0)
        snprintf(others, sizeof others, ", and %zu more root%s joined", more, plural(more));
    runtime_say(resolver->model->runtime, COVTAB_NOTE,
                "%.*s and %.*s are one project, since the %zu file%s in both agree%s%s; "
                "--exact-paths keeps them apart",
                EXCERPT_ARGS(name_in_note(evidence, 0)), EXCERPT_ARGS(name_in_note(evidence, 1)),
                evidence->agreeing, plural(evidence->agreeing), evidence->agreeing == 1 ? "s" : "",
                others);
}

void tell_of_met_roots(const struct resolver *resolver, const struct evidence *evidence)
{
    runtime_say(resolver->model->runtime, COVTAB_NOTE,
                "the baseline's %.*s is compared with %.*s; --exact-paths keeps them apart",
                EXCERPT_ARGS(name_in_note(evidence, 1)), EXCERPT_ARGS(name_in_note(evidence, 0)));
}
