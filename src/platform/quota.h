/* The share of the CPUs that Linux's control groups, and so containers, give to a process. */
#ifndef COVTAB_PLATFORM_QUOTA_H
#define COVTAB_PLATFORM_QUOTA_H

/* Lowers `cpus` to the tightest quota, rounded up. The file `memberships` names the process's
 * groups, which are folders below `mount`. What cannot be read sets no limit. */
unsigned cpus_within_quota(unsigned cpus, const char *memberships, const char *mount);

#endif
