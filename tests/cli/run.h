// Runs programs as a user does, in a scratch folder, and looks at what they leave.
#ifndef TERN_TESTS_CLI_RUN_H
#define TERN_TESTS_CLI_RUN_H

#include "asset/builder.h"
#include "support/scratch.h"

#include <sys/wait.h>

typedef struct Output {
    char out[8192], err[8192];
} Output;

static inline void take_file(const char *path, char *text, size_t room)
{
    size_t size = 0;
    char *bytes = tern_files_read(NULL, path, room - 1, &size);
    assert_non_null(bytes);
    memcpy(text, bytes, size + 1);
    tern_free(bytes);
}

static inline pid_t start_line(const char *const *line)
{
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("out", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDOUT_FILENO);
        dup2(open("err", O_WRONLY | O_CREAT | O_TRUNC, 0600), STDERR_FILENO);
        execvp(line[0], (char *const *)line);
        _exit(127);
    }
    return child;
}

static inline Output finish(pid_t child, int expected_status)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    Output output;
    take_file("out", output.out, sizeof output.out);
    take_file("err", output.err, sizeof output.err);
    if (!WIFEXITED(status) || WEXITSTATUS(status) != expected_status) {
        fail_msg("wait status %d, not exit status %d: %s", status, expected_status, output.err);
    }
    return output;
}

#define START(...) start_line((const char *[]){__VA_ARGS__, NULL})
#define RUN(status, ...) finish(START(TERN_COMMAND, __VA_ARGS__), (status))

static inline void put_model(const char *path, const char *body)
{
    Builder b = triangle_builder();
    TernText file = build_glb(&b, body);
    put_file(path, file.items, file.count);
    tern_array_free(&file);
}

// An unlit triangle that is red from +Z and green from behind. `root` has more members for the node above it.
#define CARD(root)                                                                                                 \
    "'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},'extensions':{'KHR_materials_unlit':{}}}," \
    "{'pbrMetallicRoughness':{'baseColorFactor':[0,1,0,1]},'extensions':{'KHR_materials_unlit':{}}}],"             \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]},"                                       \
    "{'primitives':[{'attributes':{'POSITION':0},'material':1}]}],"                                                \
    "'nodes':[{'children':[1,2]" root "},{'mesh':0},{'mesh':1,'scale':[1,1,-1]}]"

static inline void put_card(const char *path, const char *root)
{
    char *body = tern_text_format(CARD("%s"), root);
    put_model(path, body);
    tern_free(body);
}

// The card with clips of two seconds: "Stay" is red, "Turn" turns to green in its first second, and "Back" is green.
static inline void put_turning_card(const char *path)
{
    Builder b = triangle_builder();
    ADD_FLOATS(&b, "SCALAR", 0, 1, 2);
    ADD_FLOATS(&b, "VEC4", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1);
    ADD_FLOATS(&b, "VEC4", 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 0);
    ADD_FLOATS(&b, "VEC4", 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
#define CARD_CLIP(name, keys)                                  \
    "{'name':'" name "','samplers':[{'input':1,'output':" keys \
    "}],'channels':[{'sampler':0,'target':{'node':0,'path':'rotation'}}]}"
    TernText file = build_glb(&b, CARD("") ",'animations':[" CARD_CLIP("Stay", "2") "," CARD_CLIP(
                                      "Turn", "3") "," CARD_CLIP("Back", "4") "]");
    put_file(path, file.items, file.count);
    tern_array_free(&file);
}

// What a screenshot shows against its background, which is the colour of its first pixel.
typedef struct Picture {
    uint32_t width, height;
    size_t covered, red, pure_red, green, bright, on_border;
    double center_x; // Of what is covered, in pixels.
    uint64_t hash;
} Picture;

static inline Picture look_at_picture(const char *path)
{
    TernImageData *image = tern_image_data_load(NULL, path);
    assert_non_null(image);
    const size_t count = (size_t)image->width * image->height;
    Picture picture = {image->width, image->height, .hash = tern_hash_bytes(image->pixels, count * 4, 0)};
    for (size_t i = 0; i < count; i++) {
        const TernColor8 p = image->pixels[i];
        if (memcmp(&p, image->pixels, sizeof p) != 0) {
            const size_t x = i % image->width, y = i / image->width;
            picture.covered++;
            picture.center_x += (double)x;
            picture.red += p.r > 150 && p.g < p.r * 2 / 3 && p.b < p.r / 2;
            picture.pure_red += p.r == 255 && p.g == 0 && p.b == 0;
            picture.green += p.g > 150 && p.r < p.g / 2 && p.b < p.g / 2;
            picture.bright += p.r > 200 && p.g > 200 && p.b > 200;
            picture.on_border += x == 0 || y == 0 || x == image->width - 1 || y == image->height - 1;
        }
    }
    picture.center_x /= (double)TERN_MAX(picture.covered, 1);
    tern_image_data_destroy(image);
    return picture;
}

#endif
