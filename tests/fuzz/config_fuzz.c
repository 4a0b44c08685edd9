/* Whatever a settings file holds, it is refused with a reason, or sets only what it may. */
#include "cli/config.h"
#include "cli/parse.h"
#include "cli/registry.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

static bool is_untouched(const struct settings *settings, const struct option *option)
{
    struct settings fresh = default_settings(settings->arena);
    return memcmp((const char *)settings + option->field, (const char *)&fresh + option->field,
                  option->kind == TAKES_NOTHING ? 1 : sizeof(int)) == 0;
}

/* A byte above 127 stands for an option's name, which chance would rarely spell. */
static void spell_names(struct buffer *text, struct slice input)
{
    size_t count = 0;
    while (options[count].name)
        count++;
    for (size_t i = 0; i < input.length; i++) {
        size_t byte = (unsigned char)input.bytes[i];
        if (byte >= 128 && byte - 128 < count)
            buffer_append_string(text, options[byte - 128].name);
        else
            buffer_append_byte(text, input.bytes[i]);
    }
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    const covtab_allocator heap = {heap_resize, NULL};
    struct buffer text = {.allocator = &heap};
    spell_names(&text, (struct slice){bytes, length});
    for (const struct command *command = commands; command->name; command++) {
        struct settings settings = default_settings((struct arena){.allocator = &heap});
        struct problem problem = {0};
        settings.command = command;
        if (config_read(&settings, buffer_slice(&text), &problem) == (problem.text[0] != '\0'))
            abort();
        for (const struct option *option = options; option->name; option++) {
            if (!option->is_shared && !is_untouched(&settings, option))
                abort();
        }
        arena_release(&settings.arena);
    }
    buffer_release(&text);
    return 0;
}
