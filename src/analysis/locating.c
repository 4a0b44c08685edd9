#include "analysis/locating.h"

#include "base/ending.h"
#include "base/path.h"

/* Does this file hold the patch's sample, on its line? */
static covtab_status fits(struct lineup *lineup, const struct patched_file *file, struct slice path,
                          bool *does)
{
    enum text_state state;
    TRY(checkout_read_text(lineup->model->checkout, path, &lineup->text, &state));
    *does = text_has_line(buffer_slice(&lineup->text), file->sample_line, file->sample);
    return COVTAB_OK;
}

static void settle(struct pairing *pairing, struct slice path)
{
    pairing->is_located = path.length > 0;
    pairing->path = pairing->is_located ? path : pairing->path;
}

static covtab_status try_deeper_file(struct lineup *lineup, struct pairing *pairing,
                                     struct slice candidate)
{
    bool does = false;
    TRY(checkout_find_file(lineup->model->checkout, candidate, &candidate));
    if (candidate.length > 0 && !(pairing->is_located && slice_equal(candidate, pairing->path)))
        TRY(fits(lineup, &pairing->file, candidate, &does));
    if (does && pairing->is_located)
        return lineup_refuse_two(lineup, pairing->file.path, pairing->path, candidate);
    if (does)
        settle(pairing, candidate);
    return COVTAB_OK;
}

/* The patch was made in a subfolder if a file there holds its text: the current one, or just one
 * other. */
static covtab_status locate_deeper(struct lineup *lineup, struct pairing *pairing,
                                   struct slice reading, const struct slice *tracked, size_t count)
{
    TRY(checkout_locate(lineup->model->checkout, reading, &lineup->path));
    TRY(try_deeper_file(lineup, pairing, buffer_slice(&lineup->path)));
    if (pairing->is_located)
        return COVTAB_OK;
    struct namesakes measured = lineup_find_namesakes(lineup, reading);
    for (size_t i = 0; i < count; i++)
        TRY(try_deeper_file(lineup, pairing, tracked[i]));
    for (size_t i = 0; count == 0 && i < measured.count; i++)
        TRY(try_deeper_file(lineup, pairing, measured.items[i]->from_top));
    return COVTAB_OK;
}

/* With a --source-root below git's top, the patch's paths start with the end of the checkout's. */
static covtab_status locate_from_above(struct lineup *lineup, struct pairing *pairing,
                                       struct slice reading)
{
    struct slice file = {0};
    for (struct cut cut = {.after = reading};
         file.length == 0 && (cut = slice_cut(cut.after, '/')).found;) {
        struct slice above = checkout_top(lineup->model->checkout);
        if (path_take_ending(&above, slice_between(reading.bytes, slice_end(cut.before))))
            TRY(checkout_find_file(lineup->model->checkout, cut.after, &file));
    }
    settle(pairing, file);
    return COVTAB_OK;
}

static covtab_status locate(struct lineup *lineup, struct pairing *pairing, struct slice reading)
{
    struct checkout *checkout = lineup->model->checkout;
    const struct slice *tracked;
    struct slice at_top;
    size_t count;
    TRY(checkout_find_file(checkout, reading, &at_top));
    TRY(checkout_find_endings(checkout, reading, &tracked, &count));
    bool is_at_top = at_top.length > 0 && count <= 1;
    if (!is_at_top)
        TRY(fits(lineup, &pairing->file, reading, &is_at_top));
    if (is_at_top) {
        settle(pairing, at_top.length > 0 ? at_top : reading);
        return COVTAB_OK;
    }
    TRY(locate_deeper(lineup, pairing, reading, tracked, count));
    if (!pairing->is_located)
        settle(pairing, at_top);
    return pairing->is_located ? COVTAB_OK : locate_from_above(lineup, pairing, reading);
}

/* A name is read with ever more of its first folders taken for a prefix. */
covtab_status locate_files(struct lineup *lineup, struct pairing *pairings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct pairing *pairing = &pairings[i];
        for (struct slice reading = pairing->file.path;
             !pairing->is_located && reading.length >= pairing->file.shortest;
             reading = path_without_first_folder(reading)) {
            pairing->path = reading;
            TRY(locate(lineup, pairing, reading));
        }
    }
    return COVTAB_OK;
}
