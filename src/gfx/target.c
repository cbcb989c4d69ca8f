// Render targets: their framebuffers, their samples, and what happens when they are unbound.
#include "internal.h"

enum {
    ATTACHMENTS = TERN_MAX_TARGETS + 1
};

/// The colours, then the depth.
static const TernTarget *attachment(const TernTargets *targets, int index)
{
    return index < TERN_MAX_TARGETS ? &targets->colors[index] : &targets->depth;
}

static Texture *texture_of(const TernGfx *gfx, const TernTarget *target)
{
    return pool_get(&gfx->textures, HANDLE_ID(target->texture));
}

static bool uses(const TernTargets *targets, const Texture *texture)
{
    for (int i = 0; i < ATTACHMENTS; i++) {
        if (texture->handle.generation && HANDLE_KEY(attachment(targets, i)->texture) == HANDLE_KEY(texture->handle)) {
            return true;
        }
    }
    return false;
}

bool tern_gl_is_bound_target(const TernGfx *gfx, const Texture *texture)
{
    return texture->desc.render_target && uses(&gfx->destination.targets, texture);
}

static GLenum depth_attachment(bool stencil)
{
    return stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

/// Returns whether it made the renderbuffer, which then holds nothing defined.
static bool attach_renderbuffer(GLenum point, GLuint *name, GLenum format, const TernTextureDesc *desc)
{
    const bool made = *name == 0;
    if (made) {
        glGenRenderbuffers(1, name);
        glBindRenderbuffer(GL_RENDERBUFFER, *name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, desc->samples > 1 ? desc->samples : 0, format, desc->width,
                                         desc->height);
    }
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, point, GL_RENDERBUFFER, *name);
    return made;
}

static bool attach(TernGfx *gfx, GLenum point, Texture *texture, const TernTarget *target, bool multisampled)
{
    if (multisampled) {
        while (texture->sample_renderbuffers.count <= (size_t)target->layer) {
            tern_array_push(&texture->sample_renderbuffers, 0);
        }
        return attach_renderbuffer(point, &texture->sample_renderbuffers.items[target->layer],
                                   tern_gl_internal_format(gfx, texture), &texture->desc);
    }
    if (texture->desc.kind == TERN_TEXTURE_2D) {
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, GL_TEXTURE_2D, texture->name, target->level);
    } else if (texture->desc.kind == TERN_TEXTURE_CUBE) {
        glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, point, GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)target->layer,
                               texture->name, target->level);
    } else {
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, point, texture->name, target->level, target->layer);
    }
    return false;
}

/// Fills the bound framebuffer. Returns a bit for each attachment whose renderbuffer is new.
static unsigned attach_all(TernGfx *gfx, const FramebufferKey *key)
{
    GLenum buffers[TERN_MAX_TARGETS] = {GL_NONE};
    unsigned fresh = 0;
    for (int i = 0; i < ATTACHMENTS; i++) {
        const TernTarget *target = attachment(&key->targets, i);
        Texture *texture = texture_of(gfx, target);
        if (!texture) {
            continue;
        }
        GLenum point = depth_attachment(texture->format->flags & FORMAT_STENCIL);
        if (i < TERN_MAX_TARGETS) {
            point = buffers[i] = GL_COLOR_ATTACHMENT0 + (GLenum)i;
        }
        fresh |= (unsigned)attach(gfx, point, texture, target, key->multisampled) << i;
    }
    if (key->own_depth) {
        Texture *owner = texture_of(gfx, &key->targets.colors[0]);
        const TernDepthBuffer depth = owner->desc.depth_buffer;
        fresh |=
            (unsigned)attach_renderbuffer(depth_attachment(depth == TERN_DEPTH_BUFFER_24_STENCIL),
                                          &owner->depth_renderbuffer, tern_gl_depth_buffer_format(depth), &owner->desc)
            << TERN_MAX_TARGETS;
    }
    GLsizei count = 1;
    while (count < TERN_MAX_TARGETS && buffers[count] != GL_NONE) {
        count++;
    }
    glDrawBuffers(count, buffers);
    glReadBuffer(buffers[0]);
    return fresh;
}

static void delete_framebuffer(TernGfx *gfx, GLuint name)
{
    if (!gfx->lost) {
        glDeleteFramebuffers(1, &name);
    }
    gfx->gl.draw_framebuffer = gfx->gl.read_framebuffer = UINT32_MAX;
}

/// 0, with tern_error() set, if the driver cannot draw to this combination.
static GLuint find_framebuffer(TernGfx *gfx, const FramebufferKey *key)
{
    for (size_t i = 0; i < gfx->framebuffers.count; i++) {
        if (memcmp(&gfx->framebuffers.items[i].key, key, sizeof *key) == 0) {
            return gfx->framebuffers.items[i].name;
        }
    }
    GLuint name = 0;
    glGenFramebuffers(1, &name);
    tern_gl_bind_framebuffer(gfx, GL_DRAW_FRAMEBUFFER, name);
    tern_gl_bind_framebuffer(gfx, GL_READ_FRAMEBUFFER, name);
    const unsigned fresh = attach_all(gfx, key);
    const GLenum status = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE) {
        delete_framebuffer(gfx, name);
        tern_set_error("the driver cannot draw to these formats together (status 0x%04X)", status);
        return 0;
    }
    if (fresh) {
        tern_gl_unlock_writes(gfx);
        tern_gl_scissor(gfx, NULL);
    }
    for (int i = 0; i < TERN_MAX_TARGETS; i++) {
        if (fresh >> i & 1u) {
            glClearBufferfv(GL_COLOR, i, (const float[4]){0});
        }
    }
    if (fresh >> TERN_MAX_TARGETS) {
        glClearBufferfi(GL_DEPTH_STENCIL, 0, key->own_depth ? 1.0f : 0.0f, 0);
    }
    tern_array_push(&gfx->framebuffers, (Framebuffer){*key, name});
    return name;
}

void tern_gl_release_framebuffers(TernGfx *gfx, const Texture *texture)
{
    for (size_t i = gfx->framebuffers.count; i-- > 0;) {
        if (uses(&gfx->framebuffers.items[i].key.targets, texture)) {
            delete_framebuffer(gfx, gfx->framebuffers.items[i].name);
            tern_array_swap_remove(&gfx->framebuffers, i);
        }
    }
}

static GLuint single_framebuffer(TernGfx *gfx, const Texture *texture, int layer, int level, bool multisampled)
{
    FramebufferKey key = {.multisampled = multisampled};
    TernTarget *target = texture->format->flags & FORMAT_DEPTH ? &key.targets.depth : &key.targets.colors[0];
    *target = (TernTarget){texture->handle, layer, level};
    return find_framebuffer(gfx, &key);
}

GLuint tern_gl_image_framebuffer(TernGfx *gfx, const Texture *texture, int layer, int level)
{
    return single_framebuffer(gfx, texture, layer, level, false);
}

static bool blit(TernGfx *gfx, const TernTarget *from, bool from_samples, const TernTarget *to)
{
    const Texture *source = texture_of(gfx, from), *sink = texture_of(gfx, to);
    const GLuint read = single_framebuffer(gfx, source, from->layer, from->level, from_samples);
    const GLuint draw = single_framebuffer(gfx, sink, to->layer, to->level, false);
    if (!read || !draw) {
        return false;
    }
    tern_gl_bind_framebuffer(gfx, GL_READ_FRAMEBUFFER, read);
    tern_gl_bind_framebuffer(gfx, GL_DRAW_FRAMEBUFFER, draw);
    tern_gl_scissor(gfx, NULL);
    const unsigned flags = source->format->flags;
    GLbitfield parts = flags & FORMAT_DEPTH ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT;
    parts |= flags & FORMAT_STENCIL ? GL_STENCIL_BUFFER_BIT : 0;
    const int width = level_size(source->desc.width, from->level),
              height = level_size(source->desc.height, from->level);
    const int to_width = level_size(sink->desc.width, to->level), to_height = level_size(sink->desc.height, to->level);
    glBlitFramebuffer(0, 0, width, height, 0, 0, to_width, to_height, parts,
                      width == to_width && height == to_height ? GL_NEAREST : GL_LINEAR);
    return true;
}

static void rebuild_mips(TernGfx *gfx, const TernTarget *target)
{
    const Texture *texture = texture_of(gfx, target);
    if (texture->desc.levels > 1 && target->level == 0 && !texture->desc.manual_mips &&
        !(texture->format->flags & FORMAT_DEPTH)) {
        tern_gl_edit_texture(gfx, texture);
        glGenerateMipmap(tern_gl_texture_target(texture->desc.kind));
    }
}

void tern_gl_finish_destination(TernGfx *gfx)
{
    for (int i = 0; gfx->destination.changed && i < ATTACHMENTS; i++) {
        const TernTarget *target = attachment(&gfx->destination.targets, i);
        const Texture *texture = texture_of(gfx, target);
        if (texture && texture->desc.samples > 1 && !blit(gfx, target, true, target)) {
            tern_gl_refuse(gfx, "resolve the samples of \"%s\"", texture->desc.label);
        }
        if (texture) {
            rebuild_mips(gfx, target);
        }
    }
    gfx->destination.changed = false;
}

bool tern_gl_bind_targets(TernGfx *gfx, const TernTargets *targets)
{
    FramebufferKey key = {.targets.colors[0].texture = gfx->back_buffer};
    if (targets) {
        key.targets = *targets;
    }
    const Texture *color = texture_of(gfx, &key.targets.colors[0]), *depth = texture_of(gfx, &key.targets.depth);
    const TernTarget *first = color ? &key.targets.colors[0] : &key.targets.depth;
    const TernTextureDesc *desc = &texture_of(gfx, first)->desc;
    key.multisampled = desc->samples > 1;
    key.own_depth = !depth && desc->depth_buffer != TERN_DEPTH_BUFFER_NONE;
    Destination next = {
        .targets = key.targets,
        .framebuffer = find_framebuffer(gfx, &key),
        .width = level_size(desc->width, first->level),
        .height = level_size(desc->height, first->level),
        .has_depth = depth || key.own_depth,
        .has_stencil =
            depth ? (depth->format->flags & FORMAT_STENCIL) != 0 : desc->depth_buffer == TERN_DEPTH_BUFFER_24_STENCIL,
        .is_back_buffer = HANDLE_KEY(first->texture) == HANDLE_KEY(gfx->back_buffer),
    };
    if (!next.framebuffer) {
        return false;
    }
    while (next.color_count < TERN_MAX_TARGETS && key.targets.colors[next.color_count].texture.generation) {
        next.color_count++;
    }
    tern_gl_finish_destination(gfx);
    gfx->destination = next;
    tern_gl_reset_view(gfx);
    return true;
}

static const Texture *check_target(const TernGfx *gfx, const TernTarget *target)
{
    const Texture *texture = require_texture(gfx, target->texture);
    if (!texture) {
        return NULL;
    }
    const TernTextureDesc *desc = &texture->desc;
    if (!desc->render_target) {
        tern_set_error("\"%s\" was not made with render_target", desc->label);
    } else if (target->level < 0 || target->level >= desc->levels || target->layer < 0 ||
               target->layer >= level_layers(texture, target->level)) {
        tern_set_error("\"%s\" has no layer %d at level %d", desc->label, target->layer, target->level);
    } else {
        return texture;
    }
    return NULL;
}

static bool check_attachment(const TernGfx *gfx, const TernTargets *targets, int index)
{
    const TernTarget *target = attachment(targets, index);
    const Texture *texture = check_target(gfx, target);
    if (!texture) {
        return false;
    }
    const TernTextureDesc *desc = &texture->desc;
    if (((texture->format->flags & FORMAT_DEPTH) != 0) != (index == TERN_MAX_TARGETS)) {
        return tern_set_error("\"%s\" is %s, which is no %s format", desc->label, texture->format->name,
                              index == TERN_MAX_TARGETS ? "depth" : "colour");
    }
    if (desc->samples > 1 && target->level > 0) {
        return tern_set_error("\"%s\" has samples at level 0 only", desc->label);
    }
    for (int i = 0; i < index; i++) {
        const TernTarget *other = attachment(targets, i);
        const Texture *earlier = texture_of(gfx, other);
        if (!earlier) {
            if (index < TERN_MAX_TARGETS) {
                return tern_set_error("colour slot %d is empty and slot %d is not; fill them from 0", i, index);
            }
        } else if (memcmp(other, target, sizeof *target) == 0) {
            return tern_set_error("\"%s\" is in slots %d and %d at once", desc->label, i, index);
        } else if (level_size(earlier->desc.width, other->level) != level_size(desc->width, target->level) ||
                   level_size(earlier->desc.height, other->level) != level_size(desc->height, target->level) ||
                   earlier->desc.samples != desc->samples) {
            return tern_set_error("\"%s\" and \"%s\" differ in size or samples", earlier->desc.label, desc->label);
        }
    }
    return true;
}

bool tern_gfx_set_targets(TernGfx *gfx, const TernTargets *targets)
{
    open_frame(gfx);
    bool valid = require_context(gfx), any = false;
    for (int i = 0; valid && targets && i < ATTACHMENTS; i++) {
        if (attachment(targets, i)->texture.generation) {
            valid = check_attachment(gfx, targets, i);
            any = true;
        }
    }
    return (valid && tern_gl_bind_targets(gfx, any ? targets : NULL)) || tern_gl_refuse(gfx, "set the targets");
}

bool tern_gfx_set_target(TernGfx *gfx, TernTexture texture)
{
    return tern_gfx_set_targets(gfx, &(TernTargets){.colors[0].texture = texture});
}

static bool check_copy(const TernGfx *gfx, const TernTarget *from, const TernTarget *to)
{
    const Texture *source = check_target(gfx, from), *sink = source ? check_target(gfx, to) : NULL;
    if (!sink) {
        return false;
    }
    if (memcmp(from, to, sizeof *from) == 0) {
        return tern_set_error("\"%s\" is both ends", source->desc.label);
    }
    if (sink->desc.samples > 1) {
        return tern_set_error("\"%s\" is multisampled; draw to it instead", sink->desc.label);
    }
    const bool alike = source->format == sink->format &&
                       level_size(source->desc.width, from->level) == level_size(sink->desc.width, to->level) &&
                       level_size(source->desc.height, from->level) == level_size(sink->desc.height, to->level);
    return alike || !((source->format->flags | sink->format->flags) & FORMAT_DEPTH) ||
           tern_set_error("depth needs one format and size, and \"%s\" and \"%s\" differ", source->desc.label,
                          sink->desc.label);
}

bool tern_gfx_copy_target(TernGfx *gfx, TernTarget from, TernTarget to)
{
    open_frame(gfx);
    if (require_context(gfx) && check_copy(gfx, &from, &to)) {
        tern_gl_finish_destination(gfx);
        if (blit(gfx, &from, false, &to)) {
            rebuild_mips(gfx, &to);
            return true;
        }
    }
    return tern_gl_refuse(gfx, "copy a target");
}
