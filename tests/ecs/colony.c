#include "colony.h"

TERN_SYSTEM(hatch, entity(id), write(Nest, nest), commands(w), random(random))
{
    const float x = tern_random_float(random);
    nest->youngest = tern_spawn(w, (Ant, .nest = id, .name = tern_string(w, "worker")), (Position, .x = x),
                                (TernParent, .entity = id));
    tern_list_push(w, &nest->brood, nest->youngest);
    if (tern_list_count(&nest->brood) > COLONY_LIFESPAN) {
        tern_list_remove(w, &nest->brood, TernEntity, 0);
    }
}

TERN_SYSTEM(grow_old, entity(id), write(Ant, ant), commands(w), send(Death), res(TernTime, time))
{
    if (++ant->age == COLONY_LIFESPAN) {
        tern_send(w, (Death, .ant = id, .name = tern_string(w, tern_string_get(w, ant->name))));
        tern_despawn(w, id);
    } else if (ant->age == 1) {
        tern_string_set(w, &ant->name, "a worker that has seen the world");
        tern_set(w, id, (Velocity, .x = 1));
    } else if (ant->age == 2) {
        tern_entity_enable(w, id, TERN_TYPE(Velocity), (time->tick + ant->nest.index) % 2);
    } else if (ant->age == 3) {
        tern_set(w, id, (Enemy));
    }
}

TERN_SYSTEM(crawl, write(Position, at), read(Velocity, speed))
{
    at->x += speed->x;
}

TERN_SYSTEM(mourn, receive(Death, deaths, count), removed(Ant, lost, lost_count), write_res(Chronicle, chronicle),
            world(w), local(Path, tolls))
{
    tern_list_push(w, &tolls->steps, (int)count);
    if (tern_list_count(&tolls->steps) > 3) {
        chronicle->death_count += (uint64_t)tern_list_items(w, &tolls->steps)[0];
        tern_list_remove(w, &tolls->steps, int, 0);
    }
    for (size_t i = 0; i < count; i++) {
        const uint64_t name = tern_hash_text(tern_string_get(w, deaths[i].name));
        chronicle->deaths = tern_hash_combine(chronicle->deaths, tern_entity_bits(deaths[i].ant) + name);
    }
    for (size_t i = 0; i < lost_count; i++) {
        chronicle->losses = tern_hash_combine(chronicle->losses, tern_entity_bits(lost[i]));
    }
}

TERN_SYSTEM(track, entity(id), changed(Position), write_res(Chronicle, chronicle))
{
    chronicle->moves = tern_hash_combine(chronicle->moves, tern_entity_bits(id));
}

// The watchers come first, so that events and marks are unread between ticks.
void add_colony_systems(TernApp *app)
{
    tern_set_resource(tern_app_world(app), (Chronicle));
    tern_add_system(app, mourn);
    tern_add_system(app, track);
    tern_add_system(app, hatch, .grain = 16);
    tern_add_system(app, grow_old, .grain = 64);
    tern_add_system(app, crawl);
}

TernApp *create_colony(int threads)
{
    TernApp *app = create_app(threads);
    add_colony_systems(app);
    tern_spawn_many(tern_app_world(app), COLONY_NESTS, &(TernValue){TERN_TYPE(Nest), NULL}, 1, NULL);
    return app;
}
