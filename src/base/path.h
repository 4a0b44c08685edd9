/* Paths as text. Nothing here looks at a disk. */
#ifndef COVTAB_BASE_PATH_H
#define COVTAB_BASE_PATH_H

#include "base/buffer.h"

/* In place: `\` becomes `/`, `.` and `//` go, `..` is resolved, and tabs and line ends become
 * blanks. The current folder is the empty path. */
void path_normalise(struct buffer *path);

/* Sets `path` to `folder/rest`, normalised. Either may be empty. */
void path_join(struct buffer *path, struct slice folder, struct slice rest);

/* Starts with a slash or a drive letter. */
bool path_is_absolute(struct slice path);

/* The rest take normalised paths. */
struct slice path_folder(struct slice path);
struct slice path_name(struct slice path);
struct slice path_extension(struct slice path); /* with its dot, or empty */
struct slice path_without_first_folder(struct slice path);

/* Such as `vector`, `io.h` or `string.tcc`, of which programs use different parts. */
bool path_may_be_header(struct slice path);

/* Removes `folder` from the start of the path, if it is there whole. Every relative path lies in
 * the empty folder. */
bool path_take_folder(struct slice *path, struct slice folder);

#endif
