/* Finds the tracefile that a site may have been made from, so that one run does not count twice. */
#include "read/genhtml/genhtml.h"

#include "base/path.h"
#include "base/text.h"
#include "read/syntax/html.h"

struct sites {
    struct plan *plan;
    struct dictionary names;   /* of the items that are no pages */
    struct dictionary files;   /* the same by side and identity, made when first needed */
    struct dictionary leaders; /* by side, folder and test */
    struct buffer path, test;

    /* All pages of a folder belong to one site. */
    struct slice folder;
    struct item *leader;
};

struct file_key {
    struct identity identity;
    uint64_t is_baseline;
};

static bool is_named_like_page(struct slice path)
{
    struct slice name = path_name(path);
    return slice_contains(name, SLICE(".func")) || slice_contains(name, SLICE(".gcov."));
}

static bool may_be_in_site(const struct item *item)
{
    return item->in_folder && !item->twin && !item->passed_over && is_named_like_page(item->path);
}

static covtab_status key_of_file(struct sites *sites, const struct item *item, struct slice path,
                                 struct file_key *key)
{
    *key = (struct file_key){.is_baseline = item->is_baseline};
    return plan_identify(sites->plan, path, &key->identity);
}

static covtab_status identify_files(struct sites *sites)
{
    for (size_t i = 0; i < sites->plan->items.count; i++) {
        const struct item *item = sites->plan->items.items[i];
        struct file_key key;
        if (is_named_like_page(item->path))
            continue;
        TRY(key_of_file(sites, item, item->path, &key));
        struct dictionary_entry *entry = dictionary_add(&sites->files, KEY_OF(key));
        TRY(memory_status(entry));
        entry->value = entry->value ? entry->value : i + 1;
    }
    return COVTAB_OK;
}

/* Sets the path to the test's name, so many folders above the page's. */
static void place_test(struct sites *sites, size_t height)
{
    sites->path.length = 0;
    buffer_append(&sites->path, sites->folder);
    while (height-- > 0)
        buffer_append(&sites->path, SLICE("/.."));
    buffer_append_byte(&sites->path, '/');
    buffer_append(&sites->path, path_name(slice_trim(buffer_slice(&sites->test))));
}

static covtab_status try_original(struct sites *sites, struct item *leader)
{
    struct file_key key;
    if (leader->original || sites->path.failed)
        return buffer_status(&sites->path);
    TRY(key_of_file(sites, leader, buffer_slice(&sites->path), &key));
    const struct dictionary_entry *entry = dictionary_find(&sites->files, KEY_OF(key));
    if (entry && key.identity.inode != 0)
        leader->original = sites->plan->items.items[entry->value - 1];
    return COVTAB_OK;
}

/* A site that is reached through a link has two places beside it. */
static covtab_status find_original(struct sites *sites, struct item *leader, size_t depth)
{
    if (sites->files.entries.count == 0)
        TRY(identify_files(sites));
    place_test(sites, depth);
    TRY(try_original(sites, leader));
    place_test(sites, depth + 1);
    TRY(try_original(sites, leader));
    path_normalise(&sites->path);
    return try_original(sites, leader);
}

/* A link that a mirror has made absolute says nothing, but the source's path is as deep. */
static size_t depth_in_site(struct slice header)
{
    struct html html = html_start(slice_cut_text(header, SLICE("Current view:")).after);
    struct tag tag = {0};
    while (html_next_tag(&html, &tag) && tag.element != ELEMENT_LINK)
        continue;
    struct slice link = html_attribute(&tag, SLICE("href"));
    if (!slice_has(link, ':') && !path_is_absolute(link))
        return scan_count(link, '/');
    struct slice title =
        slice_cut_text(slice_cut_text(header, SLICE("</title>")).before, SLICE("LCOV - ")).after;
    title = slice_cut_text(title, SLICE(" - ")).after;
    slice_take(&title, SLICE("/"));
    return scan_count(title, '/');
}

static covtab_status find_leader(struct sites *sites, size_t number)
{
    struct item *page = sites->plan->items.items[number];
    struct slice header;
    TRY(plan_peek(sites->plan, page->path, USUAL_HEADER, &header));
    struct slice cell =
        slice_cut_text(slice_cut_text(header, SLICE("Test:")).after, SLICE("<td")).after;
    sites->test.length = 0;
    html_append_text(&sites->test,
                     slice_cut_text(slice_cut(cell, '>').after, SLICE("</td")).before);
    if (!dictionary_find(&sites->names, path_name(slice_trim(buffer_slice(&sites->test)))))
        return buffer_status(&sites->test);

    size_t depth = depth_in_site(header);
    place_test(sites, depth);
    path_normalise(&sites->path);
    struct dictionary_entry *site =
        dictionary_add_pair(&sites->leaders, KEY_OF(page->search), buffer_slice(&sites->path));
    TRY(memory_status(site && !sites->path.failed));
    bool is_new = site->value == 0;
    site->value = is_new ? number + 1 : site->value;
    sites->leader = sites->plan->items.items[site->value - 1];
    return is_new ? find_original(sites, page, depth) : COVTAB_OK;
}

static covtab_status find_sites(struct sites *sites)
{
    const struct plan *plan = sites->plan;
    bool has_pages = false;
    for (size_t i = 0; !has_pages && i < plan->items.count; i++)
        has_pages = may_be_in_site(plan->items.items[i]);
    for (size_t i = 0; has_pages && i < plan->items.count; i++) {
        struct slice path = plan->items.items[i]->path;
        if (!is_named_like_page(path))
            TRY(memory_status(dictionary_add(&sites->names, path_name(path))));
    }
    for (size_t i = 0; sites->names.entries.count > 0 && i < plan->items.count; i++) {
        struct item *page = plan->items.items[i];
        if (!may_be_in_site(page))
            continue;
        if (!slice_equal(path_folder(page->path), sites->folder)) {
            sites->folder = path_folder(page->path);
            sites->leader = NULL;
            TRY(find_leader(sites, i));
        }
        page->leader = sites->leader;
    }
    return COVTAB_OK;
}

covtab_status plan_sites(struct plan *plan)
{
    struct sites sites = {.plan = plan};
    sites.names = sites.files = sites.leaders = dictionary_start(plan->runtime);
    sites.path.allocator = sites.test.allocator = plan->runtime->allocator;
    covtab_status status = find_sites(&sites);
    dictionary_release(&sites.names);
    dictionary_release(&sites.files);
    dictionary_release(&sites.leaders);
    buffer_release(&sites.path);
    buffer_release(&sites.test);
    return status;
}
