#include "read/plan.h"

#include <stdarg.h>
#include <stdio.h>

covtab_status plan_identify(struct plan *plan, struct slice path, struct identity *identity)
{
    return plan->calls->identify(plan, path, identity);
}

covtab_status plan_peek(struct plan *plan, struct slice path, size_t most, struct slice *bytes)
{
    return plan->calls->peek(plan, path, most, bytes);
}

covtab_status plan_add(struct plan *plan, const struct item *like, struct slice path,
                       struct item **added)
{
    return plan->calls->add(plan, like, path, added);
}

covtab_status plan_warn(struct plan *plan, struct item *item, const struct notice *notice,
                        const char *format, ...)
{
    struct finding finding = {.notice = notice, .count = 1};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding.text, sizeof finding.text, format, arguments);
    va_end(arguments);
    return plan->calls->warn(plan, item, &finding);
}
