#ifndef TERN_TESTS_NUMBER_LOCALE_H
#define TERN_TESTS_NUMBER_LOCALE_H

#include "scratch.h"

#include <locale.h>
#include <sys/wait.h>
#include <tern/io.h>

// Compiles a locale that has only a decimal point, so that none need be installed. For a scratch_test.
static inline bool enter_locale(const char *name, const char *point)
{
    char *source =
        tern_text_format("LC_NUMERIC\ndecimal_point \"%s\"\nthousands_sep \"\"\ngrouping -1\nEND LC_NUMERIC\n", point);
    put_text("source", source);
    tern_free(source);
    char here[TERN_PATH_SIZE], output[32];
    snprintf(output, sizeof output, "./%s", name);
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("log", O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
        execlp("localedef", "localedef", "-c", "-f", "UTF-8", "-i", "./source", output, (char *)NULL);
        _exit(1);
    }
    waitpid(child, NULL, 0);
    return getcwd(here, sizeof here) && setenv("LOCPATH", here, 1) == 0 && setlocale(LC_NUMERIC, name);
}

#endif
