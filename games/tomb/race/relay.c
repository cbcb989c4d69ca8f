// tern-tomb-relay: passes players' poses on to the others in their room. It runs no game, and links only tern::sim.
#include "../game.h"
#include "protocol.h"

TERN_SYSTEM(relay, write_res(TernNet, net), commands(world))
{
    if (!net->session) {
        tern_fail(world, "say where to listen, as in --host 7777");
    }
    tomb_pass_on_poses(net);
}

int main(int argc, char **argv)
{
    TernApp *app = tern_app_create(&(TernAppDesc){
        .title = "Tern Tomb relay", .argc = argc, .argv = argv, .tick_rate = TOMB_TICK_RATE, .threads = 1});
    static const TernNetDesc desc = {
        .session = {
            .game = TOMB_COOP_GAME, .dedicated = true, .max_peers = 64, .max_in_room = 16, .max_rate = TOMB_COOP_RATE}};
    tern_app_add_feature(app, tern_net_feature(), &desc);
    tern_add_system(app, relay, .stage = TERN_FRAME_UPDATE);
    return tern_app_run(app);
}
