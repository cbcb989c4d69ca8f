#include <stdio.h>
#include <tern/core.h>

extern const TernEmbeddedFile data[];

int main(void)
{
    return fputs(tern_embedded_find(data, "hello.txt")->data, stdout) < 0;
}
