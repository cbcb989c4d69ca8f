#include <stdio.h>
#include <tern/physics.h>

int main(void)
{
    TernApp *app = tern_app_create(NULL);
    const TernEntity stone = tern_spawn(tern_app_world(app), (TernBody), (TernCollider));
    for (int tick = 0; tick < 60; tick++) {
        tern_app_step(app);
    }
    printf("%.2f m/s on %s\n", (double)tern_get(tern_app_world(app), stone, TernBody)->velocity.y,
           tern_physics_library().name);
    tern_app_destroy(app);
    return 0;
}
