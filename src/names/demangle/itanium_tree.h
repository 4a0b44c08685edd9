/* A parsed C++ symbol. Substitutions share nodes, so the tree can stand for a huge text. */
#ifndef COVTAB_NAMES_DEMANGLE_ITANIUM_TREE_H
#define COVTAB_NAMES_DEMANGLE_ITANIUM_TREE_H

#include "names/demangle/itanium.h"

/* The comments name `left`, `right` and `extra`, in this order. */
enum node_kind {
    NODE_IDENTIFIER,
    NODE_WORD,   /* a built-in type, an abbreviation, or digits; `number` is a type's letter */
    NODE_NUMBER, /* `number` */

    /* Everything that only puts text around its children. In `pattern`, $1 to $3 stand for them,
     * and @1 to @3 for them as operands, which may need parentheses. */
    NODE_PATTERN,
    NODE_TAGGED,   /* a pattern of name and ABI tag */
    NODE_MODULE,   /* a pattern of enclosing module or NULL, and last part */
    NODE_STRUCTOR, /* a pattern for a constructor or destructor; `number` is the variant */

    NODE_LIST, /* item, next cell; NULL is the empty list */

    NODE_NESTED,     /* scope, name */
    NODE_LOCAL,      /* function, name */
    NODE_TEMPLATE,   /* name, arguments */
    NODE_CONVERSION, /* type, the operator's own template arguments */
    NODE_LAMBDA,     /* parameters, template parameters; `number` */
    NODE_ENCODING,   /* name, function type */

    NODE_TEMPLATE_PARAMETER, /* `number` is its index */
    NODE_PACK,               /* arguments */
    NODE_EXPANSION,          /* what is repeated for each argument of a pack */
    NODE_FOLD,               /* a pattern in which a pack stands for all its arguments */
    NODE_PACK_SIZE,          /* what mentions the pack */
    NODE_ARGUMENT_COUNT,     /* arguments, expansions among them */

    /* Types that are made of the type in `left`. The printer relies on their order. */
    NODE_FUNCTION, /* result or NULL, parameters, exceptions; `number` has the qualifiers */
    NODE_ARRAY,    /* element, size or NULL */
    NODE_POINTER,
    NODE_REFERENCE,
    NODE_RVALUE_REFERENCE,
    NODE_CONST,
    NODE_VOLATILE,
    NODE_RESTRICT,
    NODE_MEMBER_POINTER, /* member, class */
    NODE_EXTENDED        /* type, a word after it such as `_Complex` */
};

enum node_flag {
    /* A node inherits these two from its children. They limit when its text can be repeated. */
    FLAG_DEPENDENT = 1, /* holds a template parameter */
    FLAG_OPEN = 2,      /* may hold a function or array type, which takes in the declarator */
    INHERITED_FLAGS = FLAG_DEPENDENT | FLAG_OPEN,

    FLAG_SPELLED = 4,    /* `text` is what the node prints as, anywhere */
    FLAG_BARE = 8,       /* needs no parentheses as an operand */
    FLAG_QUALIFIER = 16, /* `const` or the like, which is not repeated under another */

    /* Through a template parameter, a node can come to be printed within itself. */
    FLAG_ENTERED = 32,
    FLAG_REENTERED = 64
};

enum qualifier {
    QUALIFIER_CONST = 1,
    QUALIFIER_VOLATILE = 2,
    QUALIFIER_RESTRICT = 4,
    QUALIFIER_LVALUE = 8,
    QUALIFIER_RVALUE = 16
};

typedef struct itanium_node {
    uint8_t kind, flags;
    uint16_t pack_index; /* see `scope` */
    uint32_t length;
    const char *text; /* what it has printed as, or will; padded */
    struct itanium_node *left, *right, *extra;
    const char *pattern;
    uint32_t number;
    /* Unless the node is spelled, `text` holds only in this scope and at that pack index. In a
     * template parameter, this is the scope in which a reference first resolved it. */
    uint32_t scope;
} node;

/* The template arguments that parameters refer to. Scopes are numbered from 1; 0 is none. */
struct itanium_scope {
    node *arguments;
    uint32_t outer;
};

/* A name without the functions that it is local to. */
static inline node *without_functions(node *name)
{
    while (name->kind == NODE_LOCAL)
        name = name->right;
    return name;
}

/* The last part of a qualified name, without template arguments and tags. */
static inline node *own_name(node *name)
{
    for (;;) {
        if (name->kind == NODE_LOCAL || name->kind == NODE_NESTED)
            name = name->right;
        else if (name->kind == NODE_TEMPLATE || name->kind == NODE_TAGGED)
            name = name->left;
        else
            return name;
    }
}

#endif
