/* The one way in which git is run. */
#ifndef COVTAB_CHECKOUT_GIT_H
#define COVTAB_CHECKOUT_GIT_H

#include "checkout/checkout.h"

/* Runs git at the checkout's top, and appends what it prints. `arguments` follow "git", and end
 * with NULL. Gives what child_collect does.
 *
 * A checkout's settings cannot make git start a monitor, a hook or a download. A command that reads
 * the work tree must still turn off filters and diff drivers. */
int git_collect(const struct checkout *checkout, const char *const *arguments,
                struct buffer *printed);

#endif
