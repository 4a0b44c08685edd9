#include "checkout/patch_names.h"

#include "base/ending.h"
#include "base/path.h"

static bool starts_with_a_date(struct slice text)
{
    const struct slice form = SLICE(" 0000-00-00 00:00");
    size_t at = 0;
    while (at < smaller(text.length, form.length) &&
           (is_digit(text.bytes[at]) ? '0' : text.bytes[at]) == form.bytes[at])
        at++;
    return at == form.length;
}

/* A tab ends the name, unless a mail program or a terminal has made blanks of it. */
struct slice patch_name_field(struct slice field)
{
    struct slice name = slice_cut(field, '\t').before;
    size_t length = 0;
    while (length < name.length && !starts_with_a_date(slice_skip(name, length)))
        length++;
    return slice_trim(slice_head(name, length));
}

/* The names differ only in their prefixes, so the blank between them is that nearest the middle. */
void patch_name_pair(struct slice both, struct cut *names)
{
    if (names->after.length > 0 && !slice_equal(names->after, SLICE("/dev/null"))) {
        if (slice_take_last(&both, names->after) && slice_take_last(&both, SLICE(" ")))
            names->before = both;
        return;
    }
    size_t middle = both.length / 2;
    for (size_t distance = 0; distance < middle; distance++) {
        size_t at = both.bytes[middle - distance] == ' ' ? middle - distance : middle + distance;
        if (both.bytes[at] == ' ') {
            *names = (struct cut){slice_head(both, at), slice_skip(both, at + 1), true};
            return;
        }
    }
}

/* Takes what follows a backslash: three octal digits, or one byte. */
static char take_escape(struct slice *text)
{
    const char *at = text->bytes;
    if (text->length >= 3 && slice_is_digits(slice_head(*text, 3))) {
        *text = slice_skip(*text, 3);
        return (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
    }
    *text = slice_skip(*text, 1);
    struct cut control = slice_cut(SLICE("abtnvfr"), *at);
    return (char)(control.found ? '\a' + (int)control.before.length : *at);
}

void patch_name_decode(struct buffer *path, struct slice name)
{
    path->length = 0;
    if (slice_take(&name, SLICE("\""))) {
        slice_take_last(&name, SLICE("\""));
        for (struct cut cut; (cut = slice_cut(name, '\\')).after.length > 0; name = cut.after) {
            buffer_append(path, cut.before);
            buffer_append_byte(path, take_escape(&cut.after));
        }
    }
    if (!slice_equal(name, SLICE("/dev/null")))
        buffer_append(path, name);
    path_normalise(path);
}

/* git's prefixes are a/ and b/, or other letters with diff.mnemonicPrefix. */
static bool starts_with_a_letter(struct slice path)
{
    return path.length > 2 && path.bytes[1] == '/';
}

void patch_name_compare(struct patched_file *file, struct slice old, bool by_git,
                        struct prefixes *prefixes)
{
    struct slice new = file->path, common = path_common_ending(new, old);
    file->shortest = slice_equal(old, new) ? new.length : common.length;
    if (file->shortest == 0)
        return;
    if (prefixes->old.length + prefixes->new.length == 0 && !slice_equal(old, new))
        *prefixes = (struct prefixes){slice_head(old, old.length - common.length),
                                      slice_head(new, new.length - common.length)};
    if (file->shortest < new.length &&
        (by_git || (starts_with_a_letter(old) && starts_with_a_letter(new))))
        file->path = slice_cut(new, '/').after;
}

bool patch_name_settle(struct patched_file *file, struct prefixes prefixes)
{
    struct slice rest = file->path;
    if (prefixes.new.length > 0 && slice_take(&rest, prefixes.new)) {
        file->shortest = rest.length;
        return true;
    }
    file->shortest = rest.length - (starts_with_a_letter(rest) ? 2 : 0);
    return file->extent != FILE_ONLY_NAMED || prefixes.old.length == 0 ||
           !slice_starts_with(rest, prefixes.old);
}
