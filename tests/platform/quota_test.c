#include "platform/quota.h"
#include "support/testing.h"

enum { CPUS = 64 };

TEST(the_tightest_quota_of_a_group_and_those_above_limits_the_cpus)
{
    static const struct {
        const char *about;
        unsigned expected;
        const char *memberships, *files[3][2];
    } cases[] = {
        {"a container", 2, "0::/\n", {{"top/cpu.max", "200000 100000\n"}}},
        {"a fraction", 3, "0::/\n", {{"top/cpu.max", "125000 50000\n"}}},
        {"less than one", 1, "0::/\n", {{"top/cpu.max", "1000 100000\n"}}},
        {"more than there are", CPUS, "0::/\n", {{"top/cpu.max", "6450000 100000\n"}}},
        {"no quota", CPUS, "0::/\n", {{"top/cpu.max", "max 100000\n"}}},
        {"a tighter group above",
         4,
         "0::/pods/a:b\n",
         {{"top/pods/cpu.max", "400000 100000\n"}, {"top/pods/a:b/cpu.max", "800000 100000\n"}}},
        {"a looser group above",
         4,
         "0::/pods/a:b\n",
         {{"top/pods/cpu.max", "800000 100000\n"}, {"top/pods/a:b/cpu.max", "400000 100000\n"}}},
        {"another group", CPUS, "0::/a\n", {{"top/b/cpu.max", "100000 100000\n"}}},
        {"version 1",
         5,
         "5:cpuset:/b\n4:cpuacct,cpu:/a\n0::/\n",
         {{"top/cpu/a/cpu.cfs_quota_us", "500000\n"}, {"top/cpu/a/cpu.cfs_period_us", "100000\n"}}},
        {"version 1, with the host's path",
         2,
         "4:cpu,cpuacct:/docker/1f\n",
         {{"top/cpu/cpu.cfs_quota_us", "150000\n"}, {"top/cpu/cpu.cfs_period_us", "100000\n"}}},
        {"version 1, no quota",
         CPUS,
         "1:cpu:/\n",
         {{"top/cpu/cpu.cfs_quota_us", "-1\n"}, {"top/cpu/cpu.cfs_period_us", "100000\n"}}},
        {"another controller",
         CPUS,
         "3:cpuset:/\n",
         {{"top/cpu/cpu.cfs_quota_us", "100000\n"}, {"top/cpu/cpu.cfs_period_us", "100000\n"}}},
        {"a period of nothing", CPUS, "0::/\n", {{"top/cpu.max", "100000 0\n"}}},
        {"an empty setting", CPUS, "0::/\n", {{"top/cpu.max", ""}}},
        {"no membership", CPUS, "\nwords\n", {{"top/cpu.max", "100000 100000\n"}}},
    };
    EACH (each, cases) {
        enter_scratch_folder();
        write_file("groups", slice_from(each->memberships));
        for (size_t i = 0; each->files[i][0]; i++)
            write_file(each->files[i][0], slice_from(each->files[i][1]));
        unsigned cpus = cpus_within_quota(CPUS, "groups", "top");
        if (cpus != each->expected)
            fail_msg("%s: got %u, expected %u", each->about, cpus, each->expected);
    }
}

TEST(a_system_without_control_groups_sets_no_limit)
{
    enter_scratch_folder();
    assert_int_equal(cpus_within_quota(CPUS, "groups", "top"), CPUS);
}

RUN_TESTS(cmocka_unit_test(the_tightest_quota_of_a_group_and_those_above_limits_the_cpus),
          cmocka_unit_test(a_system_without_control_groups_sets_no_limit))
