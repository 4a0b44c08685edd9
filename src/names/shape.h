/* Rules on the text of readable function names: C++ as c++filt, gcov and LLVM spell it, Rust, and
 * the plainer names of other languages. Both functions take any bytes, in linear time, without
 * allocating. Variant tags and the numbers of repeated names must be removed first. */
#ifndef COVTAB_NAMES_SHAPE_H
#define COVTAB_NAMES_SHAPE_H

#include "base/slice.h"

/* Drops what differs between the instances of a template: `T Box<T>::get<U>(U) const` becomes
 * `Box::get const`. Any other name loses only its `[clone ...]`. Folding twice is folding once.
 *
 * Writes the folded name to `out`, which has room for name.length bytes and does not overlap it;
 * returns its length, never more than name.length. */
size_t name_fold(struct slice name, char *out);

/* The namespace or class of the function, as a part of `name`; empty for a global function.
 * A lambda or closure has the scope of the function around it. */
struct slice name_scope(struct slice name);

#endif
