/* A site is what its topmost index leads to. genhtml does not clear its folder, so other pages
 * there are left from an earlier run. Each index is read once, and each page looked up once. */
#include "read/genhtml/genhtml.h"

#include "base/path.h"
#include "base/sort.h"
#include "read/genhtml/index_page.h"

enum { USUAL_INDEX = 32 * 1024, LARGEST_INDEX = 1 << 30 };

#define SOURCE_PAGE SLICE(".gcov.")
#define INCOMPLETE "; the site is cut short, so fetch or write it again, or pass its pages by name"

static const struct notice left_over = {COVTAB_NOTE, 3, "had no link from the site's index"},
                           without_pages = {COVTAB_WARNING, 3, "listed sources without pages"};

/* The value of a stem, which is the path of a source's pages up to `.gcov` or `.func`. */
enum { HAS_LISTING = 1 << 0, HAS_TABLE = 1 << 1, IS_LISTED = 1 << 2 };

struct items {
    struct item **items;
    size_t count, capacity;
};

/* All paths in dictionaries are normalised. */
struct survey {
    struct plan *plan;
    struct items indexes;      /* that the search found */
    struct dictionary endings; /* of their names, such as `html` */
    struct dictionary stems;
    struct dictionary reached; /* indexes, in the order of reading */
    struct dictionary folders; /* the kind of each one's index, if it is a part of a site */
    struct buffer path, label;
    size_t first_tracefile; /* no item before this one is named like one */
    bool has_tables;
    bool is_tangled;   /* two rows lead to one index, so genhtml wrote one over the other */
    struct slice page; /* the index that was peeked at last */

    /* Of the site at hand. */
    struct item *root;
    struct slice ending;
    struct buffer lacking; /* a source page that is missing beside its function page */
    bool has_listings, has_unlinked;
};

/* ---- The names of pages ---- */

struct page_name {
    struct slice stem;
    unsigned kind;    /* 0 if it is no page of a source */
    bool is_original; /* its name has gained no ending */
};

static struct cut cut_at_source_page(struct slice name)
{
    struct cut last = {0};
    for (struct cut cut = {.after = name}; (cut = slice_cut_text(cut.after, SOURCE_PAGE)).found;)
        last = (struct cut){slice_between(name.bytes, slice_end(cut.before)), cut.after, true};
    return last;
}

/* Text that was made of a page keeps its name and gains an ending. */
static struct page_name parse_name(struct survey *survey, const struct item *item)
{
    path_join(&survey->path, SLICE(""), item->path);
    struct slice path = buffer_slice(&survey->path), name = path_name(path);
    struct cut table = cut_at_function_page(name);
    struct cut listing = cut_at_source_page(table.found ? table.after : name);
    struct cut cut = listing.found ? listing : table;
    if (!cut.found || !dictionary_find(&survey->endings, slice_cut(cut.after, '.').before))
        return (struct page_name){0};
    return (struct page_name){slice_between(path.bytes, slice_end(cut.before)),
                              listing.found ? HAS_LISTING : HAS_TABLE, !slice_has(cut.after, '.')};
}

static covtab_status find_pages(struct survey *survey, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++) {
        struct page_name page = parse_name(survey, survey->plan->items.items[i]);
        if (page.kind == 0)
            continue;
        struct dictionary_entry *stem = dictionary_add(&survey->stems, page.stem);
        TRY(memory_status(stem));
        stem->value |= page.kind;
        survey->has_tables |= page.kind == HAS_TABLE;
    }
    return COVTAB_OK;
}

/* ---- Following the links ---- */

static covtab_status refuse(struct survey *survey, struct slice path, const char *problem)
{
    return plan_warn(survey->plan, survey->root, &broken_input, "%.*s %s" INCOMPLETE,
                     SLICE_ARGS(path), problem);
}

static covtab_status is_on_disk(struct survey *survey, bool *is_there)
{
    struct identity identity;
    TRY(buffer_status(&survey->path));
    TRY(plan_identify(survey->plan, buffer_slice(&survey->path), &identity));
    *is_there = identity.inode != 0;
    return COVTAB_OK;
}

/* A search leaves out some folders, such as node_modules, but the index has the last word. */
static covtab_status add_unsearched(struct survey *survey, struct dictionary_entry *stem)
{
    static const char *const kinds[] = {[HAS_LISTING] = ".gcov.", [HAS_TABLE] = ".func."};
    for (unsigned kind = HAS_LISTING; kind <= HAS_TABLE; kind++) {
        bool is_there;
        struct item *added;
        survey->path.length = 0;
        buffer_print(&survey->path, "%s%s%.*s", stem->text.bytes, kinds[kind],
                     SLICE_ARGS(survey->ending));
        TRY(is_on_disk(survey, &is_there));
        if (is_there)
            TRY(plan_add(survey->plan, survey->root, buffer_slice(&survey->path), &added));
        stem->value |= is_there ? kind : 0;
    }
    return COVTAB_OK;
}

/* The path is the source's stem. */
static covtab_status reach_source(struct survey *survey, bool *is_there)
{
    struct dictionary_entry *stem = dictionary_add(&survey->stems, buffer_slice(&survey->path));
    TRY(memory_status(stem));
    if (stem->value == 0)
        TRY(add_unsearched(survey, stem));
    *is_there = stem->value != 0;
    stem->value |= *is_there ? IS_LISTED : 0;
    survey->has_listings |= (stem->value & HAS_LISTING) != 0;
    if (*is_there && !(stem->value & HAS_LISTING) && survey->lacking.length == 0)
        buffer_print(&survey->lacking, "%s.gcov.%.*s", stem->text.bytes,
                     SLICE_ARGS(survey->ending));
    return COVTAB_OK;
}

static covtab_status reach_index(struct survey *survey, bool *is_there)
{
    buffer_print(&survey->path, "%sindex.%.*s", survey->path.length > 0 ? "/" : "",
                 SLICE_ARGS(survey->ending));
    TRY(is_on_disk(survey, is_there));
    survey->is_tangled |= dictionary_find(&survey->reached, buffer_slice(&survey->path)) != NULL;
    return memory_status(!*is_there ||
                         dictionary_add(&survey->reached, buffer_slice(&survey->path)));
}

/* genhtml's links are paths as they stand. A mirror may have rewritten one, but not its label. */
static covtab_status follow(struct survey *survey, struct slice folder, struct index_row row)
{
    struct cut source = cut_at_source_page(row.link);
    bool is_source = source.found && !slice_has(source.after, '/'), is_there = false;
    survey->label.length = 0;
    html_append_text(&survey->label, row.label);
    struct slice names[] = {is_source ? source.before : path_folder(row.link),
                            buffer_slice(&survey->label)};
    bool is_rewritten = !is_source && names[0].length == 0;
    for (size_t i = is_rewritten; i < COUNT_OF(names) && !is_there; i++) {
        path_join(&survey->path, folder.length > 0 ? folder : SLICE("."), names[i]);
        TRY(is_source ? reach_source(survey, &is_there) : reach_index(survey, &is_there));
    }
    if (is_there)
        return COVTAB_OK;
    path_join(&survey->path, folder, names[1]);
    return refuse(survey, buffer_slice(&survey->path), "is listed, but has no page");
}

static covtab_status load_index(struct survey *survey, struct slice path, enum index_kind *kind)
{
    struct slice page;
    TRY(plan_peek(survey->plan, path, USUAL_INDEX, &page));
    *kind = index_kind_of(page);
    if (*kind != INDEX_NONE && page.length == USUAL_INDEX)
        TRY(plan_peek(survey->plan, path, LARGEST_INDEX, &page));
    survey->page = page;
    return COVTAB_OK;
}

static covtab_status read_index(struct survey *survey, struct slice path, enum index_kind kind)
{
    if (kind == INDEX_NONE || !index_is_whole(survey->page))
        return refuse(survey, path, "is not a whole index page");
    struct dictionary_entry *folder = dictionary_add(&survey->folders, path_folder(path));
    TRY(memory_status(folder));
    folder->value = kind;
    struct html html = html_start(survey->page);
    for (struct index_row row; index_next_row(&html, &row);) {
        survey->has_unlinked |= row.link.length == 0;
        if (row.link.length > 0)
            TRY(follow(survey, path_folder(path), row));
    }
    return COVTAB_OK;
}

static bool is_named_like_tracefile(struct slice path)
{
    slice_take_last(&path, SLICE(".gz"));
    return slice_ends_with(path, SLICE(".info")) || slice_ends_with(path, SLICE(".lcov"));
}

static covtab_status tell_of_unlinked(struct survey *survey)
{
    const struct plan *plan = survey->plan;
    while (survey->first_tracefile < plan->items.count &&
           !is_named_like_tracefile(plan->items.items[survey->first_tracefile]->path))
        survey->first_tracefile++;
    bool may_be_read = survey->first_tracefile < plan->items.count;
    return plan_warn(survey->plan, survey->root, may_be_read ? &without_pages : &broken_input,
                     "this index lists sources that genhtml wrote no pages for, so they cannot be "
                     "counted; pass the site's tracefile, or run genhtml without --no-source");
}

/* A site may have been saved without any of its source pages, but not without some. */
static covtab_status read_site(struct survey *survey, struct item *root)
{
    enum index_kind kind;
    size_t next = survey->reached.entries.count;
    const struct dictionary_entry *top =
        dictionary_add(&survey->reached, buffer_slice(&survey->path));
    TRY(memory_status(top));
    TRY(load_index(survey, root->path, &kind));
    if (kind == INDEX_NONE)
        return COVTAB_OK;
    survey->root = root;
    survey->ending = slice_cut(path_name(root->path), '.').after;
    survey->lacking.length = 0;
    survey->has_listings = survey->has_unlinked = false;
    TRY(read_index(survey, top->text, kind));
    while (++next < survey->reached.entries.count) {
        struct slice path = survey->reached.entries.items[next].text;
        TRY(load_index(survey, path, &kind));
        TRY(read_index(survey, path, kind));
    }
    if (survey->has_listings && survey->lacking.length > 0)
        return refuse(survey, buffer_slice(&survey->lacking), "is listed, but is not there");
    return survey->has_unlinked ? tell_of_unlinked(survey) : COVTAB_OK;
}

/* ---- One search ---- */

/* The index of a folder speaks for that folder alone, and that of a site for all below it too. */
static bool lies_in_site(const struct survey *survey, struct slice path)
{
    for (bool is_own = true;; is_own = false) {
        struct slice folder = path_folder(path);
        if (folder.length == path.length)
            return false;
        const struct dictionary_entry *entry = dictionary_find(&survey->folders, folder);
        if (entry && (is_own || entry->value == INDEX_OF_SITE))
            return true;
        path = folder;
    }
}

/* A source without functions may have no function page, but then its listing links to none. */
static covtab_status check_link_to_table(struct survey *survey, struct item *listing)
{
    struct slice start;
    TRY(plan_peek(survey->plan, listing->path, USUAL_HEADER, &start));
    if (!slice_contains(start, SLICE(">functions</a>")))
        return COVTAB_OK;
    return plan_warn(survey->plan, listing, &broken_input,
                     "the function page that this links to is not there" INCOMPLETE);
}

static covtab_status judge_page(struct survey *survey, struct item *item)
{
    struct page_name page = parse_name(survey, item);
    const struct dictionary_entry *stem =
        page.kind ? dictionary_find(&survey->stems, page.stem) : NULL;
    if (!stem)
        return buffer_status(&survey->path);
    if (stem->value & IS_LISTED) {
        /* genhtml writes a page without a listing for a source that it cannot find. */
        bool has_table = stem->value & HAS_TABLE;
        item->is_required = page.is_original && (page.kind == HAS_TABLE || !has_table);
        return !has_table && survey->has_tables ? check_link_to_table(survey, item) : COVTAB_OK;
    }
    item->passed_over = lies_in_site(survey, page.stem);
    if (!item->passed_over)
        return COVTAB_OK;
    if (survey->is_tangled)
        return plan_warn(survey->plan, item, &broken_input,
                         "the site's index does not lead to this page, but genhtml wrote some "
                         "indexes over others; pass the tracefile, or the pages by name");
    return plan_warn(survey->plan, item, &left_over,
                     "passed over as left from an earlier run, since the site's index does not "
                     "lead to it; name it to count it");
}

static uint64_t length_of_path(const void *context, const void *item)
{
    (void)context;
    return ((const struct item *)item)->path.length;
}

static struct slice path_of(const void *item)
{
    return ((const struct item *)item)->path;
}

/* An index has a shorter path than those below it, so the topmost comes first. */
static covtab_status survey_search(struct survey *survey, size_t first, size_t end)
{
    struct items *indexes = &survey->indexes;
    TRY(find_pages(survey, first, end));
    TRY(sort_pointers(
        survey->plan->runtime, indexes->items, indexes->count,
        &(struct sort_order){.fields = {{.number = length_of_path}, {.text = path_of}}}));
    for (size_t i = 0; i < indexes->count; i++) {
        path_join(&survey->path, SLICE(""), indexes->items[i]->path);
        TRY(buffer_status(&survey->path));
        struct slice path = buffer_slice(&survey->path);
        if (!dictionary_find(&survey->reached, path) && !lies_in_site(survey, path))
            TRY(read_site(survey, indexes->items[i]));
    }
    for (size_t i = first; survey->folders.entries.count > 0 && i < end; i++)
        TRY(judge_page(survey, survey->plan->items.items[i]));
    return memory_status(!survey->label.failed && !survey->lacking.failed);
}

/* Tells an index that --html-extension has named from a source such as index.js, and from a copy
 * of an index, whose links have the ending of the original. */
static covtab_status links_to_its_like(struct survey *survey, const struct item *item, bool *links)
{
    struct slice start;
    struct index_row row;
    TRY(plan_peek(survey->plan, item->path, USUAL_INDEX, &start));
    if (index_kind_of(start) == INDEX_NONE)
        return COVTAB_OK;
    struct html html = html_start(start);
    *links = index_next_row(&html, &row) &&
             slice_equal(path_extension(row.link), path_extension(item->path));
    return COVTAB_OK;
}

static covtab_status note_index(struct survey *survey, struct item *item)
{
    struct slice ending = path_name(item->path);
    if (!item->in_folder || !slice_take(&ending, SLICE("index.")) || slice_has(ending, '.'))
        return COVTAB_OK;
    bool may_be_index = slice_contains(ending, SLICE("htm"));
    if (!may_be_index)
        TRY(links_to_its_like(survey, item, &may_be_index));
    if (!may_be_index)
        return COVTAB_OK;
    return memory_status(dictionary_add(&survey->endings, ending) &&
                         ARRAY_PUSH(survey->plan->runtime->allocator, survey->indexes, item));
}

static covtab_status survey_searches(struct survey *survey)
{
    const struct plan *plan = survey->plan;
    for (size_t first = 0, end = 0, count = plan->items.count; first < count; first = end) {
        for (; end < count && plan->items.items[end]->search == plan->items.items[first]->search;
             end++)
            TRY(note_index(survey, plan->items.items[end]));
        if (survey->indexes.count == 0)
            continue;
        TRY(survey_search(survey, first, end));
        survey->indexes.count = 0;
        survey->has_tables = survey->is_tangled = false;
        dictionary_release(&survey->stems);
        dictionary_release(&survey->reached);
        dictionary_release(&survey->folders);
    }
    return COVTAB_OK;
}

covtab_status plan_indexes(struct plan *plan)
{
    const covtab_allocator *allocator = plan->runtime->allocator;
    struct survey survey = {.plan = plan};
    survey.endings = survey.stems = survey.reached = survey.folders =
        dictionary_start(plan->runtime);
    survey.path.allocator = survey.label.allocator = survey.lacking.allocator = allocator;
    covtab_status status = survey_searches(&survey);
    memory_release(allocator, survey.indexes.items);
    dictionary_release(&survey.endings);
    dictionary_release(&survey.stems);
    dictionary_release(&survey.reached);
    dictionary_release(&survey.folders);
    buffer_release(&survey.path);
    buffer_release(&survey.label);
    buffer_release(&survey.lacking);
    return status;
}
