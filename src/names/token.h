/* Splits a readable function name into its outermost parts; whatever is in brackets is one token.
 *
 * A return type cannot be told from a name until it has ended. So it comes as ordinary tokens,
 * and then NAME_RESTART says to forget them. */
#ifndef COVTAB_NAMES_TOKEN_H
#define COVTAB_NAMES_TOKEN_H

#include "base/slice.h"

enum name_token_kind {
    NAME_END,
    NAME_BROKEN,              /* brackets that do not match */
    NAME_RESTART,             /* the byte that ends a return type, or a file's name as in `a.c:f` */
    NAME_PREAMBLE,            /* the space that ends `non-virtual thunk to` or the like */
    NAME_WORD,                /* area   operator<<   (anonymous namespace) */
    NAME_COLONS,              /* :: */
    NAME_DOT,                 /* . */
    NAME_ARGUMENTS,           /* <int>   ::<u8> */
    NAME_ANGLED,              /* angle brackets that follow no name: <T as Trait>   <locals> */
    NAME_PARAMETERS,          /* (int) */
    NAME_QUALIFIER,           /* const or &&, with the space before it */
    NAME_ABI_TAG,             /* [abi:cxx11] */
    NAME_BRACED,              /* {lambda(int)#1}   {closure#0} */
    NAME_CONVERSION,          /* the type after `operator`, with the space before it */
    NAME_TEMPLATE_CONVERSION, /* the same, with the function's own template arguments after it */
};

struct name_token {
    enum name_token_kind kind;
    struct slice text;
};

/* `{.rest = name}` starts at the beginning. */
struct name_scanner {
    struct slice rest;
    struct name_token previous;
    bool after_space; /* the previous token came after a NAME_RESTART */
    bool wrapped;     /* within the parentheses of a return type: int (*pick<int>(int))(int) */
};

/* The name ends at the first NAME_END or NAME_BROKEN. */
struct name_token name_next_token(struct name_scanner *scanner);

#endif
