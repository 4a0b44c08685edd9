/* Adds what readers have found to the model, on many threads at once. */
#ifndef COVTAB_MODEL_BUILDER_H
#define COVTAB_MODEL_BUILDER_H

#include "model/model.h"
#include "platform/threads.h"

enum { COVERAGE_LOCKS = 64 };

/* What all builders of one model share. A thread holds one of these locks at a time. */
struct building {
    struct model *model;
    bool keep_symbols;
    struct shared_lock table_lock;              /* taken alone to grow the table of functions */
    struct lock coverage_locks[COVERAGE_LOCKS]; /* for counters, by the number of their source */
    struct lock lock;                           /* for the rest of the model, and these: */
    struct dictionary sources, runs, portions;
};

/* The input that says something. */
struct author {
    struct slice path; /* empty for a pipe */
    uint32_t order;    /* its place among all inputs */
    uint32_t argument;
    enum side side;
    uint32_t run_key; /* if not 0, inputs with the same one are one run */
};

/* A source as an input names it. Only equal origins are one source of the model. */
struct origin {
    struct slice path;
    struct origin_key {
        uint64_t apart; /* the loader's reason to keep it from others of its path, or 0 */
        uint32_t stage;
        uint16_t traits;
        uint8_t vocabulary, rewriting;
    } key;
};

/* For one thread. */
struct builder {
    struct building *building;
    struct namer namer;
    struct dictionary labels; /* saves asking the model */
    uint32_t next_label;      /* of those: the one after the latest */

    /* What it has yet to hand to the model. */
    struct function_supply supply;
    size_t claimed; /* room in the table, for what it has added and will add */
    struct functions added;
    ARRAY(uint32_t) added_by_source; /* how many of those each source has, by its number */
    unsigned function_flags;

    /* For the functions of one section, or one batch of rows. */
    struct functions found;
    struct index by_name;
    ARRAY(struct declaration) declarations;
    struct buffer symbol;
};

void building_start(struct building *building, struct model *model, bool keep_symbols);
void building_release(struct building *building);

struct builder builder_start(struct building *building);

/* Once no other builder is at work: gives the model its new functions. */
covtab_status builder_hand_over(struct builder *builder);
void builder_release(struct builder *builder);

/* These give COVTAB_ERROR_INPUT for a name or a label with a NUL byte. */
covtab_status builder_add_section(struct builder *builder, const struct author *author,
                                  const struct origin *origin, struct section *section);
covtab_status builder_add_table(struct builder *builder, const struct author *author,
                                const struct origin *origin, const struct account *account,
                                uint32_t *source);
covtab_status builder_add_rows(struct builder *builder, const struct author *author,
                               const struct row *rows, size_t count);
covtab_status builder_number_label(struct builder *builder, struct slice text, uint32_t *label);

/* ---- For the builder's own files ---- */

/* Where one account of a source goes. */
struct target {
    uint32_t source;
    struct coverage *coverage;
    struct coverage *portion; /* or NULL */
};

covtab_status builder_enter(struct builder *builder, const struct author *author,
                            const struct origin *origin, const struct account *account,
                            enum account_form form, struct target *target);

/* Sets `found` to the function of each row, which is added if it is new. */
covtab_status builder_find_functions(struct builder *builder, const struct row *rows, size_t count,
                                     struct function **found);

/* Points `*function` at the one of its symbol and name that has this placing. */
covtab_status builder_place_function(struct builder *builder, struct placing placing,
                                     struct function **function);

covtab_status builder_count_rows(struct builder *builder, const struct author *author,
                                 const struct row *rows, size_t count,
                                 struct function *const *found);

static inline bool builder_keeps_portions(const struct builder *builder,
                                          const struct author *author)
{
    return builder->building->model->arguments.count > 0 && author->side == CURRENT;
}

#endif
