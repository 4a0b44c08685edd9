#include "cli/suggest.h"

#include "base/memory.h"

enum { LONGEST_NAME = 40 };

/* The fewest insertions, deletions, changes and swaps of neighbours. */
static size_t edit_distance(struct slice a, struct slice b)
{
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t changed =
                cost[i - 1][j - 1] + ((a.bytes[i - 1] | 0x20) != (b.bytes[j - 1] | 0x20));
            cost[i][j] = smaller(changed, smaller(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a.bytes[i - 1] == b.bytes[j - 2] &&
                a.bytes[i - 2] == b.bytes[j - 1])
                cost[i][j] = smaller(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.length][b.length];
}

void suggestion_consider(struct suggestion *suggestion, const char *name)
{
    struct slice typed = slice_head(suggestion->typed, LONGEST_NAME),
                 known = slice_head(slice_from(name), LONGEST_NAME);
    size_t distance = edit_distance(typed, known), near_enough = 1 + known.length / 4;
    if (typed.length > 2 && slice_contains(known, typed))
        distance = smaller(distance, near_enough);
    if (distance <= near_enough && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}
