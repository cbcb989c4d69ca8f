// A game that knows nothing of the inspector.
#include <tern/app/loop.h>

int main(int argc, char **argv)
{
    return tern_app_run(tern_app_create(&(TernAppDesc){.argc = argc, .argv = argv}));
}
