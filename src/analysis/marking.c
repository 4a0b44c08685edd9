/* Markers apply to a source as a whole, once any input of it is unfiltered. To a report that some
 * tool has filtered they do nothing more. And if another kept a marked line that the objects had
 * lost, the line could pass for missed though it ran. */
#include "analysis/marking.h"

#include "base/hash.h"
#include "base/path.h"
#include "checkout/text.h"

enum { HOMES_PER_TASK = 16 };

enum gap { NO_GAP, GAP_ABSENT, GAP_UNREADABLE, GAP_TOO_SHORT, GAPS };

/* A path that unfiltered data have recorded. */
struct recording {
    const struct source *source;
    struct slice input;
    struct recording *next; /* of the same home and side */
};

struct marked_source {
    struct recording *recordings;
    struct markers markers;
    enum gap gap;
    bool has_current_text; /* in the baseline: it has no text of its own revision */
};

struct finder {
    const struct model *model;
    struct marking *marking;
    const covtab_load_options *options;
    struct recording *recordings; /* by the number of their source, and side */
};

/* A source's text, and the memory to look for it. */
struct lookup {
    const covtab_load_options *options;
    struct buffer text, other, path, unchanged;
    enum text_state state;
};

static struct marked_source *entry_of(const struct marking *marking, size_t rank, enum side side)
{
    return &marking->sources[rank * SIDES + side];
}

static void list_recordings(const struct finder *finder, const struct run *run)
{
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct source *source = finder->model->sources.items[run->sources.items[i]];
        struct recording *recording = &finder->recordings[source->number * SIDES + run->side];
        if (!source->home || recording->source)
            continue;
        struct marked_source *entry = entry_of(finder->marking, source->rank, run->side);
        *recording = (struct recording){source, run->input, entry->recordings};
        entry->recordings = recording;
    }
}

/* A relative path starts where the compiler ran, which is most often at or above its output. */
static covtab_status read_near_input(struct lookup *lookup, struct slice input, struct slice path,
                                     enum text_state *state)
{
    struct slice folder = path_is_absolute(path) ? SLICE("") : path_folder(input);
    for (;; folder = path_folder(folder)) {
        path_join(&lookup->path, folder, path);
        TRY(buffer_status(&lookup->path));
        TRY(read_text_anywhere(buffer_slice(&lookup->path), &lookup->other, state));
        if (*state != TEXT_ABSENT || folder.length == path_folder(folder).length)
            return COVTAB_OK;
    }
}

/* Tries the path as it was before an option put `rule.after` in the place of `rule.before`. */
static covtab_status read_unchanged(struct lookup *lookup, const struct recording *recording,
                                    struct cut rule, enum text_state *state)
{
    struct slice rest = recording->source->written;
    slice_take_last(&rule.after, SLICE("/"));
    if (*state != TEXT_ABSENT || !recording->source->is_rewritten ||
        !path_take_folder(&rest, rule.after))
        return COVTAB_OK;
    path_join(&lookup->unchanged, rule.before, rest);
    TRY(buffer_status(&lookup->unchanged));
    return read_near_input(lookup, recording->input, buffer_slice(&lookup->unchanged), state);
}

static covtab_status read_recording(struct lookup *lookup, const struct recording *recording,
                                    enum text_state *state)
{
    covtab_strings strips = lookup->options->strip_prefixes,
                   substitutions = lookup->options->substitutions;
    TRY(read_near_input(lookup, recording->input, recording->source->written, state));
    for (size_t i = 0; i < strips.count; i++)
        TRY(read_unchanged(lookup, recording,
                           (struct cut){slice_from(strips.items[i]), SLICE(""), false}, state));
    for (size_t i = 0; i < substitutions.count; i++)
        TRY(read_unchanged(lookup, recording, slice_cut(slice_from(substitutions.items[i]), '='),
                           state));
    return COVTAB_OK;
}

/* Threads have chosen the order of the recordings, so the smallest path that is a file counts. */
static covtab_status read_recorded(struct lookup *lookup, const struct recording *recording)
{
    for (const struct source *chosen = NULL; recording; recording = recording->next) {
        enum text_state state;
        if (chosen && slice_compare(chosen->written, recording->source->written) <= 0)
            continue;
        TRY(read_recording(lookup, recording, &state));
        if (state == TEXT_ABSENT)
            continue;
        struct buffer text = lookup->other;
        lookup->other = lookup->text;
        lookup->text = text;
        lookup->state = state;
        chosen = recording->source;
    }
    return COVTAB_OK;
}

static covtab_status take_markers(struct marked_source *entry, const struct lookup *lookup,
                                  const struct coverage *coverage)
{
    if (lookup->state != TEXT_READ) {
        entry->gap = lookup->state == TEXT_ABSENT ? GAP_ABSENT : GAP_UNREADABLE;
        return COVTAB_OK;
    }
    struct slice text = buffer_slice(&lookup->text);
    TRY(markers_find(lookup->text.allocator, text, &entry->markers));
    if (markers_have(&entry->markers, MARKED_EXCEPTIONS) && coverage &&
        counters_last_line(&coverage->counters[LINE_COUNTERS]) > text_count_lines(text)) {
        markers_release(lookup->text.allocator, &entry->markers);
        entry->gap = GAP_TOO_SHORT;
    }
    return COVTAB_OK;
}

static uint64_t digest_of(const struct model *model, const struct lookup *lookup)
{
    return hash_bytes(model->runtime->seed, buffer_slice(&lookup->text));
}

static covtab_status mark_home(const struct finder *finder, const struct source *home,
                               struct lookup *lookup)
{
    struct marked_source *current = entry_of(finder->marking, home->rank, CURRENT),
                         *baseline = entry_of(finder->marking, home->rank, BASELINE);
    bool is_wanted = current->recordings ||
                     (finder->options->markers == COVTAB_MARKERS_ALL && home->coverage[CURRENT]);
    if (home->excluded || home->path.length == 0 || (!is_wanted && !baseline->recordings))
        return COVTAB_OK;
    TRY(checkout_read_text(finder->model->checkout, home->from_top, &lookup->text, &lookup->state));
    if (lookup->state == TEXT_ABSENT)
        TRY(read_recorded(lookup, current->recordings));
    if (is_wanted)
        TRY(take_markers(current, lookup, home->coverage[CURRENT]));
    if (!baseline->recordings)
        return COVTAB_OK;
    uint64_t current_digest = digest_of(finder->model, lookup);
    TRY(read_recorded(lookup, baseline->recordings));
    baseline->has_current_text = digest_of(finder->model, lookup) == current_digest;
    return take_markers(baseline, lookup, home->coverage[BASELINE]);
}

static covtab_status mark_homes(void *context, size_t start, size_t end)
{
    const struct finder *finder = context;
    const struct buffer empty = {.allocator = finder->model->runtime->allocator};
    struct lookup lookup = {finder->options, empty, empty, empty, empty, TEXT_ABSENT};
    covtab_status status = COVTAB_OK;
    for (size_t rank = start; status == COVTAB_OK && rank < end; rank++)
        status = mark_home(finder, finder->model->homes.items[rank], &lookup);
    buffer_release(&lookup.text);
    buffer_release(&lookup.other);
    buffer_release(&lookup.path);
    buffer_release(&lookup.unchanged);
    return status;
}

static covtab_status refuse_unstopped(const struct model *model, const struct source *home,
                                      const struct markers *markers)
{
    const struct buffer empty = {.allocator = model->runtime->allocator};
    struct buffer file = empty, text = empty;
    buffer_append(&file, home->path);
    buffer_print(&text,
                 "%s_EXCL_%sSTART has no stop; add %s_EXCL_%sSTOP after the code that it leaves "
                 "out, or pass --no-markers",
                 markers->unstopped_tool, markers->unstopped_kind, markers->unstopped_tool,
                 markers->unstopped_kind);
    bool fits = buffer_string(&file) && buffer_string(&text);
    if (fits)
        runtime_tell(model->runtime, (covtab_diagnostic){COVTAB_ERROR, file.bytes,
                                                         markers->unstopped_line, text.bytes});
    buffer_release(&file);
    buffer_release(&text);
    return fits ? COVTAB_ERROR_INPUT : COVTAB_ERROR_MEMORY;
}

/* Today's markers say nothing of the lines of another revision. */
static covtab_status check_baseline(const struct marking *marking, const struct model *model)
{
    const struct source *first = NULL;
    for (size_t i = 0; i < model->functions.count; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        const struct source *home = model_source_of(model, function)->home;
        const struct marked_source *entry = entry_of(marking, home->rank, BASELINE);
        bool has_moved = function->line[CURRENT] > 0 && function->line[BASELINE] > 0 &&
                         function->line[CURRENT] != function->line[BASELINE];
        if (has_moved && entry->has_current_text &&
            markers_have(&entry->markers, MARKED_EXCEPTIONS) &&
            (!first || home->rank < first->rank))
            first = home;
    }
    if (!first)
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_ERROR,
                "%.*s has markers, and has changed since the baseline was compiled; save the "
                "baseline at its own revision with `covtab merge -o FILE.info`, or pass "
                "--no-markers",
                EXCERPT_ARGS(first->path));
    return COVTAB_ERROR_INPUT;
}

static void tell_of_gap(const struct finder *finder, enum gap gap)
{
    static const char *const causes[GAPS] = {
        [GAP_ABSENT] = "the file is not at hand. Run covtab in the checkout, name that with "
                       "--source-root, or pass --no-markers",
        [GAP_UNREADABLE] = "the file is too large or cannot be read. Check its permissions",
        [GAP_TOO_SHORT] = "the file is shorter than its measured lines. Check out the revision "
                          "that was tested, or run the tests again"};
    const struct model *model = finder->model;
    size_t count = 0, first = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        if ((entry_of(finder->marking, rank, CURRENT)->gap == gap ||
             (gap != GAP_ABSENT && entry_of(finder->marking, rank, BASELINE)->gap == gap)) &&
            count++ == 0)
            first = rank;
    }
    bool is_usual = gap == GAP_ABSENT && finder->options->markers == COVTAB_MARKERS_DEFAULT;
    if (count > 0)
        runtime_say(model->runtime, is_usual ? COVTAB_NOTE : COVTAB_WARNING,
                    "markers are not applied to %zu source%s, such as %.*s: %s", count,
                    plural(count), EXCERPT_ARGS(model->homes.items[first]->path), causes[gap]);
}

static covtab_status find_all(struct finder *finder)
{
    const struct model *model = finder->model;
    struct marking *marking = finder->marking;
    for (size_t i = 0; i < model->runs.count; i++) {
        if (model->runs.items[i].traits & TRAIT_UNFILTERED)
            list_recordings(finder, &model->runs.items[i]);
    }
    TRY(runtime_run_ranges(model->runtime, model->homes.count, HOMES_PER_TASK, mark_homes, finder));
    for (size_t i = 0; i < marking->count; i++) {
        const struct markers *markers = &marking->sources[i].markers;
        if (markers->unstopped_line > 0)
            return refuse_unstopped(model, model->homes.items[i / SIDES], markers);
        marking->has_markers |= markers_have(markers, MARKED_EXCEPTIONS);
    }
    if (model->has_baseline && marking->has_markers)
        TRY(check_baseline(marking, model));
    for (enum gap gap = GAP_ABSENT; gap < GAPS; gap++)
        tell_of_gap(finder, gap);
    return COVTAB_OK;
}

covtab_status marking_find(struct marking *marking, const struct model *model,
                           const covtab_load_options *options)
{
    covtab_markers choice = options->markers;
    const covtab_allocator *allocator = model->runtime->allocator;
    unsigned traits = 0;
    for (size_t i = 0; i < model->runs.count; i++)
        traits |= model->runs.items[i].traits;
    if (choice == COVTAB_MARKERS_NONE ||
        (choice == COVTAB_MARKERS_DEFAULT && !(traits & TRAIT_UNFILTERED)))
        return COVTAB_OK;
    marking->sources =
        memory_allocate_zeroed(allocator, model->homes.count * SIDES, sizeof *marking->sources);
    TRY(memory_status(marking->sources));
    marking->count = model->homes.count * SIDES;
    struct finder finder = {
        model, marking, options,
        memory_allocate_zeroed(allocator, model->sources.count * SIDES, sizeof(struct recording))};
    covtab_status status = finder.recordings ? find_all(&finder) : COVTAB_ERROR_MEMORY;
    memory_release(allocator, finder.recordings);
    return status;
}

void marking_release(struct marking *marking, const struct model *model)
{
    for (size_t i = 0; i < marking->count; i++)
        markers_release(model->runtime->allocator, &marking->sources[i].markers);
    memory_release(model->runtime->allocator, marking->sources);
}

const struct markers *marking_of(const struct marking *marking, const struct source *source,
                                 enum side side)
{
    static const struct markers none;
    return marking->has_markers ? &entry_of(marking, source->home->rank, side)->markers : &none;
}
