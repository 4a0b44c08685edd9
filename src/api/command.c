/* What a command's main function needs of the system. */
#include "api/session.h"
#include "checkout/checkout.h"
#include "platform/process.h"

bool covtab_is_terminal(covtab_stream stream, unsigned *width)
{
    return descriptor_is_terminal((int)stream, width);
}

covtab_status covtab_find_checkout(const covtab_environment *environment, const char *source_root,
                                   covtab_writer writer)
{
    struct session session;
    struct checkout *checkout;
    session_start(&session, environment);
    covtab_status status = checkout_open(&checkout, &session.runtime, source_root);
    struct slice top = status == COVTAB_OK ? checkout_top(checkout) : SLICE("");
    int error = status == COVTAB_OK ? writer.write(writer.context, top.bytes, top.length) : 0;
    if (error) {
        runtime_say(&session.runtime, COVTAB_ERROR, "cannot write the checkout's path: %s",
                    error_text(error).text);
        status = COVTAB_ERROR_OUTPUT;
    }
    checkout_close(checkout);
    status = session_conclude(&session, status);
    session_stop(&session);
    return status;
}

covtab_allocator covtab_prepare_process(void)
{
    return prepare_process();
}
