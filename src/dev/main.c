// tern-dev: runs a session in a second process, and another after a crash, once the code has changed.
#include "dev.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <tern/io.h>
#include <unistd.h>

enum {
    WAIT_NS = 200000000
};

static bool lock_folder(void)
{
    const int file = open(WORK_FOLDER "/lock", O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (file < 0) {
        return tern_set_error("%s: %s; start this with `tern dev`", WORK_FOLDER, strerror(errno));
    }
    return flock(file, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           tern_set_error("another `tern dev` is running in this folder");
}

static void remove_old_copies(void)
{
    TernFileList *list = tern_files_list(NULL, WORK_FOLDER, 0);
    for (size_t i = 0; list && i < list->count; i++) {
        char *path = tern_path_join(WORK_FOLDER, list->entries[i].path);
        if (strstr(path, "/running-")) {
            unlink(path);
        }
        tern_free(path);
    }
    tern_free(list);
}

static bool is_crash(int number)
{
    return number == SIGSEGV || number == SIGABRT || number == SIGBUS || number == SIGFPE || number == SIGILL;
}

int main(int argc, char **argv)
{
    if (!lock_folder()) {
        tern_log(TERN_LOG_ERROR, "%s", tern_error());
        return 1;
    }
    for (bool resume = false;; resume = true) {
        remove_old_copies();
        const pid_t child = fork();
        if (child == 0) {
            prctl(PR_SET_PDEATHSIG, SIGTERM);
            return run_session(argc, argv, resume);
        }
        // Ctrl+C is for the game, which takes its time to end.
        signal(SIGINT, SIG_IGN);
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            tern_log(TERN_LOG_ERROR, "cannot start the game: %s", strerror(errno));
            return 1;
        }
        signal(SIGINT, SIG_DFL);
        if (!WIFSIGNALED(status) || !is_crash(WTERMSIG(status))) {
            return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
        }
        const uint64_t stamp = sources_stamp();
        tern_log(TERN_LOG_ERROR, "the game crashed; save a file to go on from the last reload, or press Ctrl+C");
        while (sources_stamp() == stamp) {
            rest(WAIT_NS);
        }
    }
}
