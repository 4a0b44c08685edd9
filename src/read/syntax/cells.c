#include "read/syntax/cells.h"

/* Scrapes know nothing of quotes, and start their rows with a name. So in tab-separated text, a
 * first cell is quoted only if it closes within its line. */
const char *cells_find_quoted(const struct cells *cells, struct cell *cell)
{
    const char *at = cells->at, *end = cells->scanner.end, *open = at;
    const char separator = cells->separator;
    bool may_be_literal = separator == '\t' && !cells->within_row;
    while (open < end && *open == ' ')
        open++;
    if (open == end || *open != '"')
        return at;
    if (may_be_literal)
        end = scan_find(open, end, '\n');

    const char *close = scan_find(open + 1, end, '"');
    while (end - close > 1 && close[1] == '"')
        close = scan_find(close + 2, end, '"');
    if (close == end)
        return may_be_literal ? at : NULL;
    const char *stop = close + 1;
    while (stop < end && (*stop == ' ' || *stop == '\r'))
        stop++;
    if (stop < end && *stop != separator && *stop != '\n')
        return at;
    *cell = (struct cell){slice_between(open + 1, close), true};
    return stop;
}

size_t cell_unquote(struct slice text, char *out)
{
    size_t length = 0;
    for (size_t i = 0; i < text.length; i += text.bytes[i] == '"' ? 2 : 1)
        out[length++] = text.bytes[i];
    return length;
}
