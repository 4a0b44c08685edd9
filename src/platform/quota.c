#include "platform/quota.h"

#include "base/count.h"

#include <limits.h>
#include <stdio.h>

enum { LONGEST_LINE = 1024 };

/* Where each version keeps the microseconds that a group may use, and those of a period. */
struct layout {
    const char *folder, *quota_file, *period_file;
};

static const struct layout version_1 = {"/cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us"};
static const struct layout version_2 = {"", "cpu.max", "cpu.max"}; /* QUOTA PERIOD */

struct group {
    const char *mount;
    const struct layout *layout;
    struct slice path;
};

/* The first or the last word of the file's one line. Gives 0 for `max`, `-1` or no file. */
static uint64_t read_setting(const struct group *group, const char *name, bool is_last)
{
    char path[PATH_MAX], line[LONGEST_LINE];
    snprintf(path, sizeof path, "%s%s%.*s/%s", group->mount, group->layout->folder,
             SLICE_ARGS(group->path), name);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    struct slice text = fgets(line, sizeof line, file) ? slice_trim(slice_from(line)) : SLICE("");
    fclose(file);
    struct cut words = slice_cut(text, ' ');
    uint64_t value;
    return count_parse(is_last && words.found ? words.after : words.before, INT64_MAX, &value)
               ? value
               : 0;
}

/* Each group above limits it too. Some containers see only their own group, at the very top, though
 * the path is the host's. */
static unsigned lower_to_quota(unsigned cpus, struct group group)
{
    slice_take_last(&group.path, SLICE("/"));
    for (;;) {
        uint64_t quota = read_setting(&group, group.layout->quota_file, false);
        uint64_t period = quota ? read_setting(&group, group.layout->period_file, true) : 0;
        if (period > 0 && quota / period < cpus)
            cpus = (unsigned)((quota + period - 1) / period);
        struct cut above = slice_cut_last(group.path, '/');
        if (!above.found)
            return cpus;
        group.path = above.before;
    }
}

/* Version 2 lists no controllers, and version 1 a few, such as `cpu,cpuacct`. */
static const struct layout *layout_of(struct slice controllers)
{
    if (controllers.length == 0)
        return &version_2;
    for (struct cut cut = {.after = controllers}; cut.after.length > 0;) {
        cut = slice_cut(cut.after, ',');
        if (slice_equal(cut.before, SLICE("cpu")))
            return &version_1;
    }
    return NULL;
}

unsigned cpus_within_quota(unsigned cpus, const char *memberships, const char *mount)
{
    FILE *file = fopen(memberships, "re");
    if (!file)
        return cpus;
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, file);) {
        /* NUMBER:CONTROLLERS:PATH */
        struct cut fields = slice_cut(slice_cut(slice_trim(slice_from(line)), ':').after, ':');
        const struct layout *layout = fields.found ? layout_of(fields.before) : NULL;
        if (layout)
            cpus = lower_to_quota(cpus, (struct group){mount, layout, fields.after});
    }
    fclose(file);
    return cpus;
}
