// Counts coins in every language of the folder "po" beside the program, or of the folder that the argument names.
#include <stdio.h>
#include <tern/core.h>
#include <tern/io.h>

static void show_purse(const TernTranslations *t, int coins)
{
    char line[200];
    tern_fill(line, sizeof line, tern_tr_plural(t, "{who} has {n} coin", "{who} has {n} coins", coins),
              ("who", .text = "Ola"), ("n", .number = coins));
    puts(line);
}

int main(int argc, char **argv)
{
    char *home = tern_program_folder(), *po = tern_path_join(home ? home : "", "po");
    TernTranslations *t = tern_translations_create(&(TernTranslationsDesc){.folder = argc > 1 ? argv[1] : po});
    bool ok = t != NULL;
    for (size_t i = 0; ok && tern_language_at(t, i); i++) {
        ok = tern_language_set(t, tern_language_at(t, i)); // Null would choose the user's own.
        if (ok) {
            printf("%s: [%s] %s\n", tern_language(t), tern_tr(t, "Open"), tern_tr_in(t, "chest", "Open"));
            show_purse(t, 1);
            show_purse(t, 3);
            show_purse(t, 12);
        }
    }
    if (!ok) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
    }
    tern_translations_destroy(t);
    tern_free(po);
    tern_free(home);
    return !ok;
}
