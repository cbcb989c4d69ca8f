// The player's parts, from glTF and from prefabs.
#include "suites.h"
#include "support/seeds.h"

#include <tern/physics.h>
#include <tern/save.h>

static char logged[4096];

static void keep_message(void *user, TernLogLevel level, const char *message)
{
    (void)user;
    (void)level;
    snprintf(logged + strlen(logged), sizeof logged - strlen(logged), "%s\n", message);
}

static TernApp *open_with_parts(const char *path)
{
    const TernLogSink old = tern_log_set_sink((TernLogSink){.write = keep_message});
    logged[0] = '\0';
    TernApp *app = open_catalogue(path ? "--parts" : NULL, path);
    tern_log_set_sink(old);
    return app;
}

// Mesh 0 is a tetrahedron with the bounds -1, 0, -1 to 1, 4, 1. The nodes are written with ' for ".
static void put_model(const char *path, const char *nodes)
{
    char *text = tern_text_format(
        "{'asset':{'version':'2.0'},'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3','min':[-1,0,-1],'max':[1,4,1]},"
        "{'bufferView':1,'componentType':5121,'count':12,'type':'SCALAR'}],"
        "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'byteLength':12}],"
        "'buffers':[{'byteLength':60,'uri':'data:application/octet-stream;base64,"
        "AACAvwAAAAAAAIC/AACAPwAAAAAAAIC/AAAAAAAAAAAAAIA/AAAAAAAAgEAAAAAAAAECAAMBAQMCAgMA'}],'nodes':[%s]}",
        nodes);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    put_text(path, text);
    keep_seed_for("part", text, strlen(text));
    tern_free(text);
}

static const SpaceKind *kind_named(TernApp *app, const char *name)
{
    const SpaceKind *kind = space_kind_named(space_kinds(tern_app_world(app)), name);
    assert_non_null(kind);
    return kind;
}

static double reach(const TernWorld *world, TernRay ray)
{
    TernHit hit;
    assert_true(tern_cast_ray(world, ray, 10, NULL, &hit));
    return (double)hit.distance;
}

TEST(nodes_become_parts_with_colliders_and_machines)
{
    put_model("mod/ship.GLTF",
              "{'name':'part_hull','mesh':0,'translation':[50,9,0],'children':[1,2],'extras':{'massdry':200}},"
              "{'name':'col_a','translation':[0,1,0],'scale':[0.5,1,0.5],'extras':{'shape':'cylinder'}},"
              "{'name':'col_b','translation':[0,3,0],'scale':[0.25,1,0.25],'extras':{'shape':'cube','massdry':50}},"
              "{'name':'part_motor','mesh':0,'scale':[0.5,0.5,0.5],'children':[4,5],"
              "'extras':{'massdry':'750','fuel':6000,'torque':500,'name':'Motor'}},"
              "{'name':'mouth','extras':{'thrust':200000,'isp':300,'gimbal':5}},{'name':'col_c','mesh':0},"
              "{'name':'part_lying','mesh':0,'extras':{'massdry':2000,'nose':'z'}},{'name':'Camera'}");
    put_text("c.yaml", "tern_craft: 1\nparts: [hull, lying, pod, motor]");
    TernApp *app = open_with_parts("mod");
    TernWorld *world = tern_app_world(app);
    assert_string_equal(logged, "");
    assert_near((double)kind_named(app, "hull")->part.dry_mass, 250, 0);
    assert_near((double)kind_named(app, "hull")->part.height, 4, 0);
    assert_near((double)kind_named(app, "hull")->part.radius, 1, 0);
    assert_near((double)kind_named(app, "lying")->part.height, 2, 1e-5);
    assert_string_equal(kind_named(app, "motor")->part.title, "Motor");
    assert_true(kind_named(app, "motor")->helm);

    // 10,000 kg that burn down to 4,000 at 200 kN and 300 s.
    SpaceStages stages;
    assert_true(tern_app_start(app));
    space_stages_of_craft(world, space_assemble_named(world, "c.yaml"), &stages);
    assert_near(stages.stages[0].delta_v, 2695.7228, 1e-4);
    assert_near(stages.stages[0].seconds, 88.25985, 1e-5);

    // The hull's middle is the origin, with the cylinder below it and the box above. The motor's hull is at the bottom.
    assert_true(tern_app_step(app));
    assert_near(reach(world, ((TernRay){{5, -1, 0}, {-1, 0, 0}})), 4.5, 0.01);
    assert_near(reach(world, ((TernRay){{5, 1, 0}, {-1, 0, 0}})), 4.75, 0.01);
    assert_near(reach(world, ((TernRay){{0, -10, 0}, {0, 1, 0}})), 10 - 7.6, 0.01);
    tern_app_destroy(app);
}

TEST(machines_make_a_part_that_points_along_z)
{
    put_model("p.gltf",
              "{'name':'part_stage','children':[1,2],'extras':{'massdry':4000,'machines':[{'type':'UserControl'},"
              "{'type':'Rocket','thrust':200000,'Isp':300},{'type':'Unheard of'}]}},"
              "{'name':'col_a','scale':[1,1,3],'extras':{'shape':'cylinder'}},"
              "{'name':'tank','extras':{'machines':[{'type':'Container','capacity':6}]}},"
              "{'name':'part_puff','children':[4],"
              "'extras':{'massdry':5,'machines':[{'type':'RCSController'},{'type':'Rocket','thrust':70}]}},"
              "{'name':'col_b','scale':[0.1,0.1,0.2],'extras':{'shape':'cube'}}");
    put_text("c.yaml", "tern_craft: 1\nparts: [stage]");
    TernApp *app = open_with_parts("p.gltf");
    TernWorld *world = tern_app_world(app);
    SpaceStages stages;
    assert_true(kind_named(app, "stage")->helm);
    assert_near((double)kind_named(app, "stage")->part.height, 6, 1e-5);
    assert_int_equal(kind_named(app, "puff")->part.mounting, SPACE_MOUNT_SIDE);
    assert_int_equal(kind_named(app, "puff")->nozzles, 1);
    assert_near((double)kind_named(app, "puff")->upper.x, 0.4, 1e-5);
    assert_true(tern_app_step(app));
    assert_true(tern_save(app, "save.yaml") && tern_load(app, "save.yaml")); // The catalogue outlasts that.
    space_stages_of_craft(world, space_assemble_named(world, "c.yaml"), &stages);
    assert_near(stages.delta_v, 2695.7228, 1e-4);
    assert_true(tern_app_step(app));
    assert_near(reach(world, ((TernRay){{5, 2.5f, 0.6f}, {-1, 0, 0}})), 5 - 0.8, 0.01);
    tern_app_destroy(app);
}

TEST(a_bad_part_is_named_and_left_out)
{
    static const char *const cases[][2] = {
        {"{'name':'part_x','mesh':0}", "p.gltf: node \"part_x\": a part needs \"massdry\""},
        {"{'name':'part_x','extras':{'massdry':1}}", "node \"part_x\": a part needs a mesh"},
        {"{'name':'part_x','mesh':0,'extras':{'massdry':'lots'}}", "node \"part_x\": \"massdry\" must be a number"},
        {"{'name':'part_x','mesh':0,'extras':{'massdry':1,'thrust':9,'isp':0}}", "node \"part_x\": isp must be from"},
        {"{'name':'part_x','children':[1],'extras':{'massdry':1}},{'name':'col_y','extras':{'shape':'cylindr'}}",
         "p.gltf: node \"col_y\": unknown shape \"cylindr\"; did you mean \"cylinder\"?"},
        {"{'name':'part_x','mesh':0,'scale':[1,0,1],'extras':{'massdry':1}}", "node \"part_x\": "},
        {"{'name':'part_Pod','mesh':0,'extras':{'massdry':1}}", "there is a part named \"Pod\" already"},
        {"{'name':'part_','mesh':0,'extras':{'massdry':1}}", "a part's name has 1 to 31 bytes"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        char *nodes = tern_text_format("%s,{'name':'part_good','mesh':0,'extras':{'massdry':5}}", cases[i][0]);
        put_model("p.gltf", nodes);
        tern_free(nodes);
        TernApp *app = open_with_parts("p.gltf");
        assert_contains(logged, cases[i][1]);
        assert_null(space_kind_named(space_kinds(tern_app_world(app)), "x"));
        assert_true(kind_named(app, "good")->own);
        assert_true(tern_app_step(app));
        tern_app_destroy(app);
    }
}

TEST(the_users_folder_holds_prefabs_too)
{
    static const char big_tank[] =
        "entities:\n  - prefab: stock/parts/tank-3m-long.yaml\n    SpaceTank: {capacity: 123}\n";
    keep_seed_for("part", big_tank, strlen(big_tank));
    put_text("tern-space/parts/Kübel.yaml", big_tank);
    put_text("tern-space/parts/typo.yaml", "entities:\n  - SpacePart: {dry_mas: 1}\n");
    put_text("tern-space/parts/ghost.yaml", "entities:\n  - SpacePart:\n");
    put_text("tern-space/parts/rock.yaml", "entities:\n  - TernCollider: {shape: box}\n");
    put_text("tern-space/parts/cut.glb", "glTF");
    put_text("tern-space/parts/notes.txt", "Not a part.");
    put_model("tern-space/parts/tree.gltf", "{'name':'oak','mesh':0}");
    TernApp *app = open_with_parts(NULL);
    assert_near((double)kind_named(app, "Kübel")->capacity, 123, 0);
    assert_contains(logged, "typo.yaml:2:17: SpacePart has no field \"dry_mas\"");
    assert_contains(logged, "ghost.yaml: a part needs a TernCollider");
    assert_contains(logged, "rock.yaml: a part has one top entity, with a SpacePart");
    assert_contains(logged, "cut.glb: ");
    assert_contains(logged, "tree.gltf: no node's name begins with \"part_\"");
    assert_null(strstr(logged, "notes.txt"));

    // Parts that are not used change nothing.
    TernApp *plain = tern_app_create(&(TernAppDesc){.simulation_only = true});
    setenv("XDG_DATA_HOME", "/nonexistent", 1);
    tern_app_add_feature(plain, &space_catalogue_feature, NULL);
    TernApp *both[] = {app, plain};
    for (size_t i = 0; i < TERN_COUNT(both); i++) {
        assert_true(tern_app_start(both[i]));
        space_assemble_chosen(tern_app_world(both[i]));
    }
    assert_int_equal(tern_world_hash(tern_app_world(app)), tern_world_hash(tern_app_world(plain)));
    tern_app_destroy(plain);
    tern_app_destroy(app);

    app = open_with_parts("missing.glb");
    assert_false(tern_app_start(app));
    assert_error_contains("missing.glb: no such file");
    tern_app_destroy(app);
}

int run_own_part_tests(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(nodes_become_parts_with_colliders_and_machines),
        scratch_test(machines_make_a_part_that_points_along_z),
        scratch_test(a_bad_part_is_named_and_left_out),
        scratch_test(the_users_folder_holds_prefabs_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
