#include "base/path.h"

static size_t root_length(struct slice path)
{
    if (path.length >= 3 && is_letter(path.bytes[0]) && path.bytes[1] == ':' &&
        (path.bytes[2] == '/' || path.bytes[2] == '\\'))
        return 3;
    return path.length > 0 && (path.bytes[0] == '/' || path.bytes[0] == '\\');
}

bool path_is_absolute(struct slice path)
{
    return root_length(path) > 0;
}

void path_normalise(struct buffer *path)
{
    char *bytes = path->bytes;
    for (size_t i = 0; i < path->length; i++)
        bytes[i] = (char)(bytes[i] == '\\' ? '/' : is_space(bytes[i]) ? ' ' : bytes[i]);

    size_t root = root_length(buffer_slice(path)), length = root;
    size_t climbable = 0; /* the folders written so far that a `..` may undo */
    for (struct slice rest = slice_skip(buffer_slice(path), root); rest.length > 0;) {
        struct cut cut = slice_cut(rest, '/');
        struct slice part = cut.before;
        rest = cut.after;
        bool up = slice_equal(part, SLICE(".."));
        if (up && climbable > 0) {
            length = path_folder((struct slice){bytes, length}).length;
            climbable--;
        } else if (part.length > 0 && !slice_equal(part, SLICE(".")) && !(up && root)) {
            if (length > root)
                bytes[length++] = '/';
            memmove(bytes + length, part.bytes, part.length);
            length += part.length;
            climbable += !up;
        }
    }
    path->length = length;
}

void path_join(struct buffer *path, struct slice folder, struct slice rest)
{
    path->length = 0;
    buffer_append(path, folder);
    if (folder.length > 0)
        buffer_append_byte(path, '/');
    buffer_append(path, rest);
    path_normalise(path);
}

struct slice path_folder(struct slice path)
{
    struct cut cut = slice_cut_last(path, '/');
    return slice_head(path, larger(cut.found ? cut.before.length : 0, root_length(path)));
}

struct slice path_name(struct slice path)
{
    struct cut cut = slice_cut_last(path, '/');
    return cut.found ? cut.after : path;
}

bool path_take_folder(struct slice *path, struct slice folder)
{
    if (folder.length == 0)
        return !path_is_absolute(*path);
    struct slice rest = *path;
    if (!slice_take(&rest, folder) ||
        !(folder.length == root_length(folder) || slice_take(&rest, SLICE("/"))))
        return false;
    *path = rest;
    return true;
}

struct slice path_extension(struct slice path)
{
    struct slice name = path_name(path);
    struct cut cut = slice_cut_last(name, '.');
    return slice_skip(name, cut.found ? cut.before.length : name.length);
}

struct slice path_without_first_folder(struct slice path)
{
    return slice_cut(path, '/').after;
}

bool path_may_be_header(struct slice path)
{
    static const char *const extensions[] = {"",     ".h",   ".hh",  ".hpp", ".hxx",
                                             ".h++", ".inl", ".ipp", ".tcc", ".tpp"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (slice_equal(path_extension(path), slice_from(extensions[i])))
            return true;
    }
    return false;
}
