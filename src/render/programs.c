#include "programs.h"

#include "glsl_names.h"

extern const TernEmbeddedFile tern_render_shaders[];

static const char *file_text(const char *name)
{
    const TernEmbeddedFile *file = tern_embedded_find(tern_render_shaders, name);
    TERN_ASSERT(file, "there is no src/render/shaders/%s", name);
    return file->data;
}

static void add_defines(TernText *text, const char *const *names, uint32_t bits)
{
    for (size_t i = 0; i < 32; i++) {
        if (bits >> i & 1) {
            tern_text_append(text, "#define %s\n", names[i]);
        }
    }
}

static TernEffect compile(TernGfx *gfx, const ProgramDesc *desc, const Variant *variant, TernText *renamed)
{
    static const char *const view_defines[32] = {VIEW_DEFINES};
    TernText prelude = {0}, own = {0}, taken = {0};
    add_defines(&prelude, view_defines, variant->view_uses);
    add_defines(&prelude, desc->defines, variant->uses);
    tern_text_append(&prelude, "%s%s", file_text("common.glsl"), file_text("tone.glsl"));
    for (size_t i = 0; i < PROGRAM_INCLUDES && desc->includes[i]; i++) {
        tern_text_append(&prelude, "%s", file_text(desc->includes[i]));
    }
    const char *stages[] = {file_text(desc->vertex ? desc->vertex : "cover_vertex.glsl"), file_text(desc->fragment)};
    // A game's source comes first, so that mistakes in it get its own line numbers.
    if (variant->source) {
        tern_glsl_find_globals(prelude.items, &taken);
        tern_glsl_find_globals(stages[0], &taken);
        tern_glsl_find_globals(stages[1], &taken);
        tern_glsl_append_apart(&own, variant->source, &taken, renamed);
        tern_text_append(&own, "#line 1 1\n");
    }
    char *vertex = tern_text_format("%s%s", own.items && desc->vertex ? own.items : "", stages[0]);
    char *fragment = tern_text_format("%s%s", own.items ? own.items : "", stages[1]);
    const char *label = variant->source_label ? variant->source_label : desc->label;
    const TernEffect effect = tern_effect_create(gfx, &(TernEffectDesc){vertex, fragment, prelude.items, label});
    tern_free(vertex);
    tern_free(fragment);
    tern_array_free(&prelude);
    tern_array_free(&own);
    tern_array_free(&taken);
    return effect;
}

static void find_uniforms(Program *program, TernGfx *gfx, const ProgramDesc *desc)
{
    static const char *const input_names[INPUT_COUNT] = {INPUT_NAMES};
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        program->inputs[i] = tern_effect_uniform(gfx, program->effect, input_names[i]);
    }
    for (size_t i = 0; i < PROGRAM_UNIFORMS && desc->uniforms[i]; i++) {
        program->uniforms[i] = tern_effect_uniform(gfx, program->effect, desc->uniforms[i]);
    }
}

const Program *tern_program(Programs *programs, TernGfx *gfx, const ProgramDesc *desc, const Variant *variant)
{
    const uint64_t bits = (uint64_t)variant->view_uses << 32 | variant->uses;
    const uint64_t key = tern_hash_combine(tern_hash_combine((uintptr_t)desc, bits), variant->source_key);
    uint64_t index = programs->list.count;
    if (!tern_map_get(&programs->by_key, key, &index)) {
        Program *made = TERN_NEW(Program);
        *made = (Program){.key = key, .source_key = variant->source_key};
        made->effect = compile(gfx, desc, variant, &made->renamed);
        if (made->effect.generation) {
            find_uniforms(made, gfx, desc);
        }
        tern_map_set(&programs->by_key, key, index);
        tern_array_push(&programs->list, made);
    }
    const Program *program = programs->list.items[index];
    return program->effect.generation ? program : NULL;
}

void tern_program_bind(const Program *program, TernGfx *gfx, const View *view)
{
    for (size_t i = 0; i < INPUT_COUNT; i++) {
        const Input *input = &view->inputs[i];
        if (!program->inputs[i].effect.generation) {
            continue;
        }
        if (input->texture.generation) {
            tern_uniform_set_texture(gfx, program->inputs[i], input->texture, &input->sampler);
        } else if (input->buffer.generation) {
            tern_uniform_set_buffer(gfx, program->inputs[i], input->buffer, input->offset);
        }
    }
}

void tern_program_cover(const Program *program, TernGfx *gfx, const View *view, TernBlendState blend)
{
    const TernDrawState state = {.blend = blend, .depth.mode = TERN_DEPTH_OFF, .raster.cull = TERN_CULL_NONE};
    if (view) {
        tern_program_bind(program, gfx, view);
    }
    tern_gfx_draw(gfx, &(TernDraw){.effect = program->effect, .state = &state, .count = 3});
}

static void remove_program(Programs *programs, TernGfx *gfx, size_t index)
{
    Program *program = programs->list.items[index];
    tern_map_remove(&programs->by_key, program->key);
    tern_effect_destroy(gfx, program->effect);
    tern_array_free(&program->renamed);
    tern_free(program);
    tern_array_swap_remove(&programs->list, index);
    if (index < programs->list.count) {
        tern_map_set(&programs->by_key, programs->list.items[index]->key, index);
    }
}

void tern_programs_forget(Programs *programs, TernGfx *gfx, uint64_t source_key)
{
    for (size_t i = programs->list.count; i-- > 0;) {
        if (programs->list.items[i]->source_key == source_key) {
            remove_program(programs, gfx, i);
        }
    }
}

void tern_programs_free(Programs *programs, TernGfx *gfx)
{
    while (programs->list.count) {
        remove_program(programs, gfx, programs->list.count - 1);
    }
    tern_array_free(&programs->list);
    tern_map_free(&programs->by_key);
}
