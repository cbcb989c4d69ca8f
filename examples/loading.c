// Loading in the background with a progress bar, and what happens to a file that is missing or out of use.
#include <stdio.h>
#include <tern/scene.h>

int main(void)
{
    TernApp *app = tern_app_create(&(TernAppDesc){.headless = true});
    TernWorld *world = tern_app_world(app);
    const TernAsset models[] = {tern_asset(world, "robot.glb"), tern_asset(world, "bird.glb"),
                                tern_asset(world, "dragon.glb")};
    for (size_t i = 0; i < TERN_COUNT(models); i++) {
        tern_asset_request(world, models[i], TERN_ASSET_MODEL);
    }

    // A game would draw the bar in each frame, and enter its level when `loading` is 0.
    TernAssetProgress progress = {.loading = 1};
    for (int shown = -1; progress.loading > 0 && tern_app_frame(app, 0);) {
        progress = tern_asset_progress(world);
        const int length = (int)(progress.fraction * 20);
        if (length != shown) {
            printf("[%-20.*s]\n", length, "####################");
            shown = length;
        }
    }
    printf("%u ready, %u failed\n", progress.ready, progress.failed);
    if (!tern_asset_model(world, models[2])) {
        printf("%s\n", tern_error());
    }

    // Only the robot is in use, so in time the bird is freed.
    tern_spawn(world, (TernModel, .asset = models[0]));
    for (int second = 0; second < 15; second++) {
        tern_app_frame(app, 1);
    }
    for (size_t i = 0; i < 2; i++) {
        const bool kept = tern_asset_state(world, models[i], TERN_ASSET_MODEL) == TERN_ASSET_READY;
        printf("%s is %s\n", tern_asset_name(world, models[i]), kept ? "kept" : "freed");
    }
    tern_app_destroy(app);
    return 0;
}
