#include "read/llvm/tuple.h"

void tuple_read(struct json *json, uint64_t *tuple, size_t shortest)
{
    size_t count = 0;
    memset(tuple, 0, LONGEST_TUPLE * sizeof *tuple);
    for (json_enter_array(json); json_next_item(json); count++) {
        if (count >= LONGEST_TUPLE)
            json_skip(json);
        else if (count <= COLUMN)
            tuple[count] = json_line(json);
        else
            tuple[count] = is_letter(json_peek(json)) ? json_flag(json) : json_count(json);
    }
    if (count < shortest)
        json_fail(json, "the list that ends here has fewer than %zu items", shortest);
}

void tuple_read_region(struct json *json, uint64_t *region)
{
    const char *at = json->at;
    if (fits_counted_span(&at, region) && fits_item(&at, ",", &region[REGION_FILE]) &&
        fits_item(&at, ",", &region[EXPANDED_FILE]) && fits_item(&at, ",", &region[REGION_KIND]) &&
        fits_text(&at, "]"))
        json->at = at;
    else
        tuple_read(json, region, SHORTEST_REGION);
}
