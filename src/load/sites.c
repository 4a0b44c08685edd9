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

/* Sets `*found` to the number, plus 1, of the tracefile among the inputs that is this file. */
static covtab_status find_tracefile(struct worker *worker, struct buffer *path, uint64_t *found)
{
    const struct inputs *inputs = worker->loader->inputs;
    struct file_facts wanted, facts;
    covtab_status status = memory_status(buffer_string(path));
    if (status != COVTAB_OK || file_examine(path->bytes, &wanted) != 0)
        return status;
    struct slice name = path_name(buffer_slice(path));
    for (size_t i = 0; !*found && i < inputs->count; i++) {
        const struct input *input = &inputs->items[i];
        if (input->kind == FILE_REGULAR && input->side == worker->input->side &&
            !input->is_skipped && slice_equal(path_name(slice_from(input->path)), name) &&
            file_examine(input->path, &facts) == 0 && same_file(facts.identity, wanted.identity) &&
            is_tracefile(worker, input, &status))
            *found = i + 1;
    }
    return status;
}

/* The worker's path is the tracefile's place in the site's folder. With the loader's lock held. */
static covtab_status judge_site(struct worker *worker, uint64_t *found)
{
    struct buffer *key = &worker->key;
    struct slice inside = buffer_slice(&worker->path);
    key->length = 0;
    buffer_append(key, inside);
    buffer_append_byte(key, (char)worker->input->side);
    size_t known = worker->loader->sites.entries.count;
    struct dictionary_entry *site = dictionary_add(&worker->loader->sites, buffer_slice(key));
    TRY(memory_status(site && !key->failed));
    if (worker->loader->sites.entries.count > known) {
        TRY(find_tracefile(worker, &worker->path, &site->value));
        inside = buffer_slice(&worker->path);
        path_join(key, path_folder(inside), SLICE(".."));
        buffer_append(key, key->length > 0 ? SLICE("/") : SLICE(""));
        buffer_append(key, path_name(inside));
        TRY(find_tracefile(worker, key, &site->value));
    }
    *found = site->value;
    return COVTAB_OK;
}

/* A link that a mirror has made absolute says nothing, but the source's path is as deep. */
static void append_way_up(struct buffer *path, struct slice link, struct slice source)
{
    bool is_relative = !slice_has(link, ':') && !path_is_absolute(link);
    slice_take(&source, SLICE("/"));
    buffer_append(path, SLICE("/.."));
    for (size_t depth = scan_count(is_relative ? link : source, '/'); depth > 0; depth--)
        buffer_append(path, SLICE("/.."));
}

covtab_status worker_check_site(struct worker *worker, const struct page_header *header,
                                struct slice source)
{
    struct input *input = worker->input;
    if (header->test.length == 0 || header->site_link.length == 0)
        return COVTAB_OK;
    struct buffer *path = &worker->path;
    path->length = 0;
    buffer_append_string(path, input->path);
    append_way_up(path, header->site_link, source);
    buffer_append_byte(path, '/');
    buffer_append(path, path_name(header->test));
    path_normalise(path);
    TRY(buffer_status(path));

    uint64_t found = 0;
    lock_take(&worker->loader->lock);
    covtab_status status = judge_site(worker, &found);
    lock_give(&worker->loader->lock);
    if (status != COVTAB_OK || !found)
        return status;
    input->outcome.is_same_run = true;
    return sink_find(&worker->sink, FOUND_SAME_RUN, 0,
                     "its site is passed over, since it was made from %s, which is read too",
                     worker->loader->inputs->items[found - 1].path);
}
