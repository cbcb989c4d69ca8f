// Inconsistent models, and small files that ask for too much.
#include "builder.h"

#define PRIMITIVE(members) "'meshes':[{'primitives':[{" members "}]}]"
#define CLIP(sampler, path)                                                                                            \
    "'nodes':[{}],'animations':[{'samplers':[{" sampler "}],'channels':[{'sampler':0,'target':{'node':0,'path':'" path \
    "'}}]}]"

static void expect_refusal(Builder *b, const char *body, const char *message)
{
    if (try_model(b, body)) {
        fail_msg("not refused: %.300s", body);
    }
    assert_error_contains("test.gltf: ");
    assert_error_contains(message);
}

static Builder parts(void)
{
    Builder b = triangle_builder();
    ADD(&b, "SCALAR", U8, uint8_t, 0, 1, 3);                                // 1
    ADD_FLOATS(&b, "VEC3", 0, 0, 0, 0, NAN, 0, 0, 0, 0);                    // 2
    ADD_FLOATS(&b, "SCALAR", 1, 0);                                         // 3
    ADD_FLOATS(&b, "VEC3", 0, 0, 1, 0, 0, 1);                               // 4
    ADD(&b, "VEC4", U8, uint8_t, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);       // 5
    ADD_FLOATS(&b, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1); // 6
    return b;
}

static void expect_refusals(const char *const (*cases)[2], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        Builder b = parts();
        expect_refusal(&b, cases[i][0], cases[i][1]);
    }
}

TEST(every_reference_is_checked)
{
    static const char *const cases[][2] = {
        {"'nodes':[{},{'mesh':0}]", "nodes[1].mesh: mesh 0 is out of range: there are 0"},
        {"'nodes':[{'children':[1]}]", "nodes[0].children[0]: node 1 is out of range: there is 1"},
        {"'nodes':[{'skin':-1}]", "nodes[0].skin: skin -1 is out of range"},
        {"'nodes':[{'camera':4294967296}]", "nodes[0].camera: camera 4294967296 is out of range"},
        {"'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}}]",
         "nodes[0].extensions.KHR_lights_punctual.light"},
        {"'scenes':[{'nodes':[0]}]", "scenes[0].nodes[0]: node 0"},
        {"'scenes':[{}],'scene':1", "scene: scene 1 is out of range"},
        {"'skins':[{'joints':[0]}]", "skins[0].joints[0]: node 0"},
        {PRIMITIVE("'attributes':{'POSITION':7}"), "meshes[0].primitives[0].attributes.POSITION: accessor 7"},
        {PRIMITIVE("'attributes':{'POSITION':0},'indices':7"), "meshes[0].primitives[0].indices: accessor 7"},
        {PRIMITIVE("'attributes':{'POSITION':0},'material':0"), "meshes[0].primitives[0].material: material 0"},
        {"'materials':[{'normalTexture':{'index':0}}]", "materials[0].normalTexture.index: texture 0"},
        {"'materials':[{'normalTexture':{'index':0}}],'textures':[{'source':0}]", "textures[0].source: image 0"},
        {"'materials':[{'normalTexture':{'index':0}}],'textures':[{'sampler':0}]", "textures[0].sampler: sampler 0"},
        {"'images':[{'bufferView':9}]", "images[0].bufferView: buffer view 9"},
        {"'bufferViews':[{'buffer':1,'byteLength':1}]", "bufferViews[0].buffer: buffer 1"},
        {CLIP("'input':9,'output':0", "scale"), "animations[0].samplers[0].input: accessor 9"},
        {"'animations':[{'channels':[{'sampler':0,'target':{'path':'scale'}}]}]", "animations[0].channels[0].sampler"},
    };
    expect_refusals(cases, TERN_COUNT(cases));
}

TEST(values_of_the_wrong_kind_are_named)
{
    static const char *const cases[][2] = {
        {"'nodes':{}", "nodes: must be an array, not an object"},
        {"'nodes':[null]", "nodes[0]: must be an object, not null"},
        {"'nodes':[{'name':5}]", "nodes[0].name: must be a string, not a number"},
        {"'nodes':[{'mesh':0.5}]", "nodes[0].mesh: must be a whole number"},
        {"'nodes':[{'scale':[1,1]}]", "nodes[0].scale: must have 3 numbers, not 2"},
        {"'nodes':[{'scale':[1,'1,5',1]}]", "nodes[0].scale[1]: must be a number, not a string"},
        {"'nodes':[{'scale':[1,1,1e39]}]", "nodes[0].scale[2]: is too large"},
        {"'materials':[{'alphaMode':'GLASS'}]", "materials[0].alphaMode: \"GLASS\" is not one of OPAQUE, MASK, BLEND"},
        {"'materials':[{'doubleSided':1}]", "doubleSided: must be true or false"},
        {"'materials':[{'emissiveFactor':[0,9,0],'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':"
         "3e38}}}]",
         "the emissive colour is too large"},
        {"'meshes':[{}]", "meshes[0].primitives: is missing"},
        {PRIMITIVE("'attributes':{},'mode':7"), "mode: 7 is outside the limits of 0 to 6"},
        {"'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':2,'zfar':1}}]",
         "cameras[0].perspective: zfar"},
        {"'extensionsRequired':['KHR_texture_transform','KHR_draco_mesh_compression']",
         "extensionsRequired[1]: the extension KHR_draco_mesh_compression is not supported"},
        {"'extensionsRequired':['a\\u001b[2J']", "the extension a?[2J is"},
    };
    expect_refusals(cases, TERN_COUNT(cases));
}

TEST(nodes_must_form_trees)
{
    static const char *const cases[][2] = {
        {"'nodes':[{'children':[0]}]", "nodes[0].children: the nodes form a cycle"},
        {"'nodes':[{},{},{'children':[3]},{'children':[1,2]}]", "nodes[3].children: the nodes form a cycle"},
        {"'nodes':[{'children':[1]},{'children':[2]},{'children':[1]}]",
         "nodes[2].children[0]: node 1 is already a child of node 0"},
        {"'nodes':[{'children':[1,1]},{}]", "nodes[0].children[1]"},
        {"'nodes':[{'children':[1]},{}],'scenes':[{'nodes':[0,1]}]", "scenes[0].nodes[1]: node 1 is not a root"},
        {"'nodes':[{}],'scenes':[{'nodes':[0,0]}]", "scenes[0].nodes[1]: node 0 is listed twice"},
        {"'nodes':[{'children':[1],'scale':[1e30,1,1]},{'scale':[1e30,1,1]}]", "nodes[1]: its transform"},
    };
    expect_refusals(cases, TERN_COUNT(cases));
}

TEST(meshes_skins_and_clips_must_agree_with_their_data)
{
    static const char *const cases[][2] = {
        {PRIMITIVE("'attributes':{'POSITION':0},'indices':1"),
         "primitives[0].indices: index 3 at position 2 is out of range: there are 3 vertices"},
        {PRIMITIVE("'attributes':{'POSITION':0},'indices':3"),
         "componentType 5126, where an unsigned integer is needed"},
        {PRIMITIVE("'attributes':{'POSITION':1}"), "accessor 1 is a SCALAR, where a VEC3 is needed"},
        {PRIMITIVE("'attributes':{'POSITION':2}"), "POSITION: element 1 of accessor 2 is not a finite number"},
        {PRIMITIVE("'attributes':{'POSITION':4}"), "primitives[0]: 2 vertices do not make whole triangles"},
        {PRIMITIVE("'attributes':{'POSITION':0,'NORMAL':4}"), "NORMAL: accessor 4 has 2 elements, but POSITION has 3"},
        {PRIMITIVE("'attributes':{'POSITION':0},'targets':[{'POSITION':4}]"), "targets[0].POSITION: accessor 4 has 2"},
        {PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_0':5}"), "attributes.WEIGHTS_0: is missing"},
        {PRIMITIVE("'attributes':{'POSITION':0},'targets':[{}]") ",'nodes':[{'mesh':0,'weights':[1,1]}]",
         "nodes[0].weights: must have 1 numbers, not 2"},
        {PRIMITIVE("'attributes':{'POSITION':0},'targets':[{}]},{'attributes':{'POSITION':0},'targets':[{},{}]"),
         "primitives[1].targets: there are 2"},
        {PRIMITIVE("'attributes':{'POSITION':0,'JOINTS_0':5,'WEIGHTS_0':5}") ",'skins':[{'joints':[0]}],'nodes':[{'"
                                                                             "mesh':0,'skin':0}]",
         "nodes[0].skin: mesh 0 uses joint 1"},
        {"'nodes':[{},{}],'skins':[{'joints':[0,1],'inverseBindMatrices':6}]",
         "accessor 6 has 1 matrices for 2 joints"},
        {CLIP("'input':3,'output':4", "scale"), "samplers[0].input: key 1 of accessor 3 is earlier"},
        {CLIP("'input':1,'output':4", "scale"),
         "samplers[0].output: accessor 4 has 2 elements, but 3 keys need 1 each"},
        {CLIP("'input':1,'output':0,'interpolation':'CUBICSPLINE'", "scale"), "3 keys need 3 each"},
        {CLIP("'input':1,'output':0", "rotation"), "where a VEC4 is needed"},
    };
    expect_refusals(cases, TERN_COUNT(cases));
}

TEST(accessors_must_lie_inside_their_views)
{
#define VEC3S "'componentType':5126,'type':'VEC3',"
    static const char *const cases[][2] = {
        {VEC3S "'bufferView':0,'count':4",
         "accessors[7]: its 4 elements end at byte 48, past the 36 bytes of buffer view 0"},
        {VEC3S "'bufferView':0,'count':3,'byteOffset':1", "end at byte 37"},
        {VEC3S "'bufferView':0,'count':1,'byteOffset':-4", "accessors[7].byteOffset: -4 is outside"},
        {VEC3S "'bufferView':0,'count':0", "accessors[7].count: 0 is outside"},
        {VEC3S "'bufferView':0,'count':4294967299", "accessors[7].count: 4294967299 is outside"},
        {VEC3S "'bufferView':7,'count':1", "its byteStride of 4 is less than an element's 12 bytes"},
        {"'componentType':5124,'type':'VEC3','count':3", "accessors[7].componentType: 5124 is not one of"},
        {VEC3S
         "'count':3,'sparse':{'count':3,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':0}}",
         "accessors[7].sparse.indices: index 3 at position 2 is out of range"},
        {VEC3S
         "'count':6,'sparse':{'count':3,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':4}}",
         "accessors[7].sparse.values: its 3 elements end at byte 36"},
    };
    for (size_t i = 0; i < TERN_COUNT(cases); i++) {
        Builder b = parts();
        add_view(&b, "twelve bytes", 12, 4);
        add_accessor(&b, cases[i][0]);
        expect_refusal(&b, PRIMITIVE("'attributes':{'POSITION':7}"), cases[i][1]);
    }
    Builder b = triangle_builder();
    expect_refusal(&b, "'bufferViews':[{'buffer':0,'byteOffset':30,'byteLength':7}]",
                   "bufferViews[0]: it ends at byte 37");
}

// `before`, then `item` many times with commas between, then `after`.
static void expect_refusal_of_many(Builder *b, const char *before, const char *item, int count, const char *after,
                                   const char *message)
{
    TernText body = {0};
    tern_text_append(&body, "%s", before);
    const size_t size = strlen(item);
    tern_array_reserve(&body, body.count + (size_t)count * (size + 1));
    for (int i = 0; i < count; i++) {
        memcpy(body.items + body.count, item, size);
        body.count += size;
        body.items[body.count++] = ',';
    }
    body.count--;
    tern_text_append(&body, "%s", after);
    expect_refusal(b, body.items, message);
    tern_array_free(&body);
}

TEST(a_tiny_file_cannot_ask_for_huge_memory)
{
    Builder b = {0};
    add_accessor(&b, VEC3S "'count':99999999");
    expect_refusal(&b, TRIANGLE, "accessors[0]: the model unpacks to more than the limit of 64 MiB");
    add_accessor(&b, VEC3S "'count':300000");
    expect_refusal_of_many(&b, "'meshes':[{'primitives':[", "{'attributes':{'POSITION':0},'mode':0}", 1000, "]}]",
                           "unpacks to more than the limit");
}

TEST(many_nodes_cannot_multiply_a_large_mesh)
{
    Builder b = {0};
    // 11 kB allow about 28 million vertices, and any size at most 268 million.
    add_accessor(&b, VEC3S "'count':300000");
    expect_refusal_of_many(&b, TRIANGLE ",'nodes':[", "{'mesh':0}", 1000, "]", "nodes[94]: the nodes so far draw more");
    add_accessor(&b, VEC3S "'count':300000");
    expect_refusal_of_many(&b, TRIANGLE ",'nodes':[", "{'mesh':0}", 30000, "]",
                           "nodes[894]: the nodes so far draw more than the limit of 268435456 vertices");

    TernText mesh = {0};
    tern_text_append(&mesh, "'meshes':[{'primitives':[");
    for (int i = 0; i < 1024; i++) {
        tern_text_append(&mesh, "{'attributes':{'POSITION':0}}%s", i < 1023 ? "," : "]}],'nodes':[");
    }
    b = triangle_builder();
    expect_refusal_of_many(&b, mesh.items, "{'mesh':0}", 1025, "]",
                           "nodes[1024]: the nodes so far draw more than the limit of 1048576 primitives");
    tern_array_free(&mesh);
}

TEST(json_has_limits)
{
    expect_refusal_of_many(&(Builder){0}, "'extras':[", "0", 1 << 22, "]",
                           "more than the limit of 4194304 JSON values");
    expect_refusal_of_many(&(Builder){0}, "'extras':", "[0", 10000, "", "maximum parsing depth");
    expect_refusal_of_many(&(Builder){0}, "'images':[", "{}", 16385, "]",
                           "images: its 16385 items are more than the limit of 16384");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_is_checked),
        cmocka_unit_test(values_of_the_wrong_kind_are_named),
        cmocka_unit_test(nodes_must_form_trees),
        cmocka_unit_test(meshes_skins_and_clips_must_agree_with_their_data),
        cmocka_unit_test(accessors_must_lie_inside_their_views),
        cmocka_unit_test(a_tiny_file_cannot_ask_for_huge_memory),
        cmocka_unit_test(many_nodes_cannot_multiply_a_large_mesh),
        cmocka_unit_test(json_has_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
