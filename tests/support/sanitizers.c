// Linked into each of the project's programs in a sanitizer build.
// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose these names.

// Their usual status of 1 would pass for the engine's "bad input".
// Their guess at the bounds of a loaded library's thread-local block can be wrong, which crashes the leak check.
const char *__asan_default_options(void)
{
    return "exitcode=99:allocator_may_return_null=1:intercept_tls_get_addr=0";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=99:print_stacktrace=1";
}

const char *__tsan_default_options(void)
{
    return "exitcode=99:halt_on_error=1:allocator_may_return_null=1";
}

// Jolt is not instrumented, so the order between its jobs is hidden. These are the two of its classes that the shim
// compiles and that pass memory from job to job. Races in the engine's callbacks still show.
// Nor is OpenAL Soft, which hands its own memory to its mixer through atomics.
const char *__tsan_default_suppressions(void)
{
    return "race:Jolt/Core/TempAllocator.h\nrace:Jolt/Core/FixedSizeFreeList\ncalled_from_lib:libopenal.so\n";
}

// SDL opens a D-Bus connection on a desktop, and libdbus loses a block of it. The engine never calls that library.
const char *__lsan_default_suppressions(void)
{
    return "leak:libdbus-1.so\n";
}

const char *__lsan_default_options(void)
{
    return "print_suppressions=0";
}

// NOLINTEND(bugprone-reserved-identifier)

// Mesa's drivers keep memory in globals, which looks leaked once they are unloaded. Leaving them loaded keeps it
// reachable, so no report from GL has to be suppressed.
int dlclose(void *library)
{
    (void)library;
    return 0;
}
