#include "cli/about.h"

static void append_about_operands(struct buffer *out, unsigned for_commands)
{
    if (for_commands == DEMANGLE) {
        buffer_append_string(out, "Without a SYMBOL, demangle copies standard input with every "
                                  "symbol in it made readable.");
        return;
    }
    bool is_diff = for_commands == DIFF;
    buffer_print(out,
                 "%s a report, a folder of reports, a build folder, or - for standard input%s. A "
                 "file may be packed with gzip. covtab tells these formats by their content",
                 is_diff ? "OLD and NEW are each" : "An INPUT is",
                 is_diff ? "" : ", which is the default");
    for (size_t i = 0; covtab_input_format(i); i++)
        buffer_print(out, "%s %s", i ? ";" : ":", covtab_input_format(i));
    buffer_append_byte(out, '.');
}

static void append_about_config(struct buffer *out, unsigned for_commands)
{
    if (!(for_commands & EVERY_REPORT))
        return;
    const char *before = ": ";
    buffer_append_string(out, "The file " CONFIG_NAME " at the top of the checkout may hold these "
                              "options, one to a line, bare or as 'option = value'");
    for (const struct option *option = options; option->name; option++) {
        if (option->is_shared && (option->commands & for_commands)) {
            buffer_print(out, "%s%s", before, option->name);
            before = ", ";
        }
    }
    buffer_append_string(out, ". The command line adds to a list, and overrides a single value.");
}

void append_about(struct buffer *out, enum topic topic, unsigned for_commands,
                  void (*append)(struct buffer *out, const char *paragraph))
{
    struct buffer text = {.allocator = out->allocator};
    if (topic == ABOUT_OPERANDS)
        append_about_operands(&text, for_commands);
    else
        append_about_config(&text, for_commands);
    if (text.length > 0 && buffer_string(&text))
        append(out, text.bytes);
    out->failed |= text.failed;
    buffer_release(&text);
}
