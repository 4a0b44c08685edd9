#include "read/cells.h"

/* Most tab-separated text knows nothing of quotes, so there a quoted cell must close in its line.
 */
const char *cells_find_quoted(const char *at, const char *end, char separator, struct cell *cell)
{
    const char *open = at;
    while (open < end && *open == ' ')
        open++;
    if (open == end || *open != '"')
        return at;
    if (separator == '\t')
        end = scan_find(open, end, '\n');

    const char *close = scan_find(open + 1, end, '"');
    while (end - close > 1 && close[1] == '"')
        close = scan_find(close + 2, end, '"');
    if (close == end)
        return separator == '\t' ? at : NULL;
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
