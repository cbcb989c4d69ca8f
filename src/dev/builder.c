#include "dev.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <tern/io.h>
#include <unistd.h>

#define BUILD_LOG WORK_FOLDER "/build.log"

enum {
    POLL_NS = 100000000,
    MAX_DEPTH = 16,
    MAX_LOG_BYTES = 16 << 20,
    MOST_TRIES = 3,
    MOST_ERRORS = 5,
    LONGEST_ERROR = 300,
};

struct Builder {
    TernTask *task;
    atomic_bool stopping;
    Build *_Atomic latest;
    uint64_t library;
    uint64_t printed; // A hash of what the compiler last had to say.
};

static uint64_t stamp_of(const struct stat *info)
{
    const int64_t facts[] = {(int64_t)info->st_ino, info->st_size, info->st_mtim.tv_sec, info->st_mtim.tv_nsec};
    return tern_hash_bytes(facts, sizeof facts, 0);
}

static uint64_t stamp_folder(int parent, const char *name, int depth)
{
    const int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
    DIR *folder = file >= 0 ? fdopendir(file) : NULL;
    if (!folder) {
        return 0;
    }
    uint64_t stamp = 0;
    const bool wanted = depth < MAX_DEPTH && faccessat(file, "CMakeCache.txt", F_OK, 0) != 0;
    for (const struct dirent *entry = NULL; wanted && (entry = readdir(folder)) != NULL;) {
        struct stat info;
        if (entry->d_name[0] != '.' && fstatat(file, entry->d_name, &info, 0) == 0) {
            const uint64_t own = S_ISDIR(info.st_mode) ? stamp_folder(file, entry->d_name, depth + 1) : stamp_of(&info);
            stamp += tern_hash_combine(tern_hash_text(entry->d_name), own);
        }
    }
    closedir(folder);
    return stamp;
}

uint64_t sources_stamp(void)
{
    return stamp_folder(AT_FDCWD, ".", 0);
}

// Errors are picked out by their English words.
static bool run_cmake(void)
{
    const char *line[] = {"env", "LANGUAGE=en", "cmake", "--build", "build", "--target", "tern_game_library", NULL};
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, BUILD_LOG, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = posix_spawnp(&child, line[0], &files, NULL, (char **)line, environ);
    posix_spawn_file_actions_destroy(&files);
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

// Gives the objects that were written since `start` that time.
static void backdate_objects(int parent, const char *name, struct timespec start)
{
    const int file = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | O_NOFOLLOW);
    DIR *folder = file >= 0 ? fdopendir(file) : NULL;
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        const char *own = entry->d_name;
        struct stat info;
        if (own[0] == '.' || fstatat(file, own, &info, AT_SYMLINK_NOFOLLOW) != 0) {
            continue;
        }
        const bool later = info.st_mtim.tv_sec > start.tv_sec ||
                           (info.st_mtim.tv_sec == start.tv_sec && info.st_mtim.tv_nsec > start.tv_nsec);
        if (S_ISDIR(info.st_mode)) {
            backdate_objects(file, own, start);
        } else if (later && strcmp(tern_path_extension(own), ".o") == 0) {
            utimensat(file, own, (const struct timespec[]){start, start}, 0);
        }
    }
    if (folder) {
        closedir(folder);
    }
}

// A file that is saved while it is being compiled ends up older than its object, so Make and Ninja would never look
// at it again. Such a build may also mix old and new headers, and is run again before its library is used.
static bool run_until_settled(void)
{
    bool built = false, settled = false;
    for (int i = 0; i < MOST_TRIES && !settled; i++) {
        struct timespec start;
        clock_gettime(CLOCK_REALTIME_COARSE, &start); // The clock of files.
        const uint64_t stamp = sources_stamp();
        built = run_cmake();
        settled = sources_stamp() == stamp;
        if (!settled) {
            backdate_objects(AT_FDCWD, "build/.", start);
        }
    }
    return built;
}

static bool begins(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

// What Ninja, Make and CMake say of their own progress.
static bool is_chatter(const char *line)
{
    static const char *const starts[] = {"[", "-- ", "FAILED: ", "ninja: build", "ninja: no work", "make", "gmake"};
    for (size_t i = 0; i < TERN_COUNT(starts); i++) {
        if (begins(line, starts[i])) {
            return true;
        }
    }
    return false;
}

// Keeps the compiler's words for the terminal, and its first errors for the window.
static void sift(char *log, TernText *said, TernText *errors)
{
    char here[TERN_PATH_SIZE] = "";
    const size_t prefix = getcwd(here, sizeof here) ? strlen(here) : 0;
    bool command = false, cmake = false;
    int count = 0;
    for (char *left = NULL, *line = strtok_r(log, "\n", &left); line; line = strtok_r(NULL, "\n", &left)) {
        const bool skipped = command || is_chatter(line);
        command = begins(line, "FAILED: ");
        if (skipped) {
            continue;
        }
        line += begins(line, here) && line[prefix] == '/' ? prefix + 1 : 0;
        tern_text_append(said, "%s\n", line);
        cmake = begins(line, "CMake Error") || (cmake && line[0] == ' ');
        if ((cmake || strstr(line, "error: ") || strstr(line, "undefined reference")) && count++ < MOST_ERRORS) {
            tern_text_append(errors, "%s%.*s", errors->count ? "\n" : "", LONGEST_ERROR, line);
        }
    }
}

static void build(Builder *builder)
{
    const bool built = run_until_settled();
    char *log = tern_files_read(NULL, BUILD_LOG, MAX_LOG_BYTES, NULL);
    TernText said = {0}, errors = {0};
    if (log) {
        sift(log, &said, &errors);
    }
    const uint64_t hash = said.count ? tern_hash_text(said.items) : 0;
    if (hash && hash != builder->printed) {
        fputs(said.items, stderr);
    }
    Build *result = TERN_NEW(Build);
    struct stat info;
    if (built && stat(GAME_LIBRARY, &info) == 0) {
        result->changed = stamp_of(&info) != builder->library;
        builder->library = stamp_of(&info);
    } else {
        snprintf(result->errors, sizeof result->errors, "%s", errors.count ? errors.items : "See " BUILD_LOG ".");
        tern_log(TERN_LOG_ERROR, "the build failed; save a file to try again");
    }
    builder->printed = hash;
    Build *missed = builder_take(builder);
    result->changed |= missed && missed->changed;
    builder->latest = result;
    tern_free(missed);
    tern_array_free(&said);
    tern_array_free(&errors);
    tern_free(log);
}

static void watch(void *user)
{
    Builder *builder = user;
    for (uint64_t built = 0; !builder->stopping;) {
        const uint64_t start = tern_clock_ns(), stamp = sources_stamp(), cost = tern_clock_ns() - start;
        if (stamp != built) {
            built = stamp;
            build(builder);
        }
        // A huge folder is looked at less often.
        rest(POLL_NS + 10 * cost);
    }
}

Builder *builder_start(void)
{
    Builder *builder = TERN_NEW(Builder);
    builder->task = tern_task_start(watch, builder);
    return builder;
}

Build *builder_take(Builder *builder)
{
    return atomic_exchange(&builder->latest, NULL);
}

void builder_stop(Builder *builder)
{
    builder->stopping = true;
    tern_task_finish(builder->task);
    tern_free(builder_take(builder));
    tern_free(builder);
}
