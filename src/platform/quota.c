#include "platform/quota.h"

#include "base/count.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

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

/* The kernel gives such a file in one read. */
static struct slice read_start(const char *path, char *room, size_t capacity)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return SLICE("");
    ssize_t got = read(descriptor, room, capacity);
    close(descriptor);
    return (struct slice){room, got > 0 ? (size_t)got : 0};
}

/* The first or the last word of the file's one line. Gives 0 for `max`, `-1` or no file. */
static uint64_t read_setting(const struct group *group, const char *name, bool is_last)
{
    char path[PATH_MAX], line[64];
    snprintf(path, sizeof path, "%s%s%.*s/%s", group->mount, group->layout->folder,
             SLICE_ARGS(group->path), name);
    struct cut words = slice_cut(slice_trim(read_start(path, line, sizeof line)), ' ');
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

static bool lists_cpu(struct slice controllers)
{
    for (struct cut cut = {.after = controllers}; cut.after.length > 0;) {
        cut = slice_cut(cut.after, ',');
        if (slice_equal(cut.before, SLICE("cpu")))
            return true;
    }
    return false;
}

/* Each line is NUMBER:CONTROLLERS:PATH. Version 2 lists no controllers, and has the CPUs unless a
 * line of version 1 names them, as in `cpu,cpuacct`. */
unsigned cpus_within_quota(unsigned cpus, const char *memberships, const char *mount)
{
    char room[8192];
    struct group group = {.mount = mount};
    struct cut line = {.after = read_start(memberships, room, sizeof room)};
    while (line.after.length > 0 && group.layout != &version_1) {
        line = slice_cut(line.after, '\n');
        struct cut fields = slice_cut(slice_cut(line.before, ':').after, ':');
        if (lists_cpu(fields.before))
            group = (struct group){mount, &version_1, fields.after};
        else if (fields.found && fields.before.length == 0)
            group = (struct group){mount, &version_2, fields.after};
    }
    return group.layout ? lower_to_quota(cpus, group) : cpus;
}
