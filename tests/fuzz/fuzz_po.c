// Any bytes give an error that names the file and a line, or a catalogue whose every text is UTF-8 and can be filled
// in.
#include "io/catalogue.h"
#include "io/text.h"

#include <string.h>
#include <tern/io.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_text(const char *text)
{
    char line[32];
    tern_fill(line, sizeof line, text, ("n", .number = -1), ("who", .text = "猫"));
    TERN_ASSERT(tern_utf8_length(text, strlen(text)) == strlen(text), "a translation is not UTF-8");
    TERN_ASSERT(tern_utf8_length(line, strlen(line)) == strlen(line), "a character was cut");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    tern_log_set_sink((TernLogSink){.level = TERN_LOG_ERROR});
    Catalogue *catalogue = tern_catalogue_parse("fuzz", (const char *)data, size);
    TERN_ASSERT(catalogue || (strncmp(tern_error(), "fuzz:", 5) == 0 && strspn(tern_error() + 5, "123456789")),
                "the error names no place: %s", tern_error());
    for (size_t i = 0; catalogue && i < catalogue->messages.count; i++) {
        const Message *message = &catalogue->messages.items[i];
        const uint64_t count = tern_hash_u64(size + i) >> size % 64;
        const char *text = tern_catalogue_find(catalogue, message->context, message->id, &count);
        check_text(text ? text : message->id);
    }
    tern_catalogue_destroy(catalogue);
    return 0;
}
