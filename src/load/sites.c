/* A site is the same run as the tracefile that its header names as the test, if that lies in the
 * site's folder or beside it. Reading both would count the run twice. */
#include "load/loader.h"

#include "base/path.h"
#include "load/stream.h"

static bool is_tracefile(struct worker *worker, const struct input *input, covtab_status *status)
{
    struct sink unheard = {.runtime = worker->sink.runtime};
    struct buffer block = {.allocator = worker->sink.runtime->allocator};
    struct stream stream;
    struct detection detection = {0};
    if (stream_open(&stream, input, (covtab_reader){0}, &unheard, &block, &detection) ==
        COVTAB_ERROR_MEMORY)
        *status = COVTAB_ERROR_MEMORY;
    stream_close(&stream);
    buffer_release(&block);
    return detection.format == &tracefile_format;
}

/* Gives the entry of a key, and whether it is new. With the loader's lock held. */
static struct dictionary_entry *recall(struct worker *worker, struct slice text, bool *is_new)
{
    struct dictionary *sites = &worker->loader->sites;
    size_t known = sites->entries.count;
    worker->key.length = 0;
    buffer_append(&worker->key, text);
    buffer_append_byte(&worker->key, (char)worker->input->side);
    struct dictionary_entry *entry =
        worker->key.failed ? NULL : dictionary_add(sites, buffer_slice(&worker->key));
    *is_new = sites->entries.count > known;
    return entry;
}

/* Sets `*found` to the number, plus 1, of the tracefile among the inputs at the worker's path. */
static covtab_status find_tracefile(struct worker *worker, uint64_t *found)
{
    const struct inputs *inputs = worker->loader->inputs;
    struct file_facts wanted, facts;
    covtab_status status = memory_status(buffer_string(&worker->path));
    if (status != COVTAB_OK || *found || file_examine(worker->path.bytes, &wanted) != 0)
        return status;
    bool is_new;
    struct dictionary_entry *file = recall(worker, KEY_OF(wanted.identity), &is_new);
    TRY(memory_status(file));
    struct slice name = path_name(buffer_slice(&worker->path));
    for (size_t i = 0; is_new && !file->value && i < inputs->count; i++) {
        const struct input *input = &inputs->items[i];
        if (input->kind == FILE_REGULAR && input->side == worker->input->side &&
            !input->is_skipped && slice_equal(path_name(slice_from(input->path)), name) &&
            file_examine(input->path, &facts) == 0 && same_file(facts.identity, wanted.identity) &&
            is_tracefile(worker, input, &status))
            file->value = i + 1;
    }
    *found = file->value;
    return status;
}

/* Sets the worker's path to the test's name, so many folders above the page's. */
static void place_test(struct worker *worker, struct slice test, size_t height)
{
    struct buffer *path = &worker->path;
    path->length = 0;
    buffer_append(path, slice_cut_last(slice_from(worker->input->path), '/').before);
    while (height-- > 0)
        buffer_append(path, SLICE("/.."));
    buffer_append_byte(path, '/');
    buffer_append(path, path_name(test));
}

/* Once for each folder and test. A site that is reached through a link has two places beside it. */
static covtab_status judge_site(struct worker *worker, struct slice test, size_t depth,
                                uint64_t *found)
{
    bool is_new;
    place_test(worker, test, depth);
    struct dictionary_entry *site = recall(worker, buffer_slice(&worker->path), &is_new);
    TRY(memory_status(site && !worker->path.failed));
    *found = site->value;
    if (!is_new)
        return COVTAB_OK;
    uint32_t number = dictionary_number(&worker->loader->sites, site);
    TRY(find_tracefile(worker, found));
    place_test(worker, test, depth + 1);
    TRY(find_tracefile(worker, found));
    path_normalise(&worker->path);
    TRY(find_tracefile(worker, found));
    worker->loader->sites.entries.items[number].value = *found;
    return COVTAB_OK;
}

/* A link that a mirror has made absolute says nothing, but the source's path is as deep. */
static size_t depth_in_site(struct slice link, struct slice source)
{
    slice_take(&source, SLICE("/"));
    return scan_count(slice_has(link, ':') || path_is_absolute(link) ? source : link, '/');
}

covtab_status worker_check_site(struct worker *worker, const struct page_header *header,
                                struct slice source)
{
    if (header->test.length == 0 || header->site_link.length == 0)
        return COVTAB_OK;
    uint64_t found = 0;
    lock_take(&worker->loader->lock);
    covtab_status status =
        judge_site(worker, header->test, depth_in_site(header->site_link, source), &found);
    lock_give(&worker->loader->lock);
    if (status != COVTAB_OK || !found)
        return status;
    worker->input->outcome.is_same_run = true;
    return sink_find(&worker->sink, FOUND_SAME_RUN, 0,
                     "its site is passed over, since it was made from %s, which is read too",
                     worker->loader->inputs->items[found - 1].path);
}
