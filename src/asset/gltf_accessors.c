// Typed arrays inside buffers: interleaved, quantised and sparse.
#include "gltf.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// In the order of the ACCEPT_ bits.
static const char *const shape_names[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4", NULL};
static const uint8_t shape_rows[] = {1, 2, 3, 4, 2, 3, 4}, shape_columns[] = {1, 1, 1, 1, 2, 3, 4};

static size_t component_size(ComponentType type)
{
    return type <= COMPONENT_U8 ? 1 : type <= COMPONENT_U16 ? 2 : 4;
}

static bool is_unsigned(ComponentType type)
{
    return type == COMPONENT_U8 || type == COMPONENT_U16 || type == COMPONENT_U32;
}

static ComponentType read_component_type(const Json *object)
{
    const Json json = tern_json_need(object, "componentType");
    const uint32_t type = tern_json_uint(json, 0, UINT32_MAX, COMPONENT_U8);
    if (type < COMPONENT_I8 || type > COMPONENT_FLOAT || type == COMPONENT_U32 - 1) {
        tern_json_fail(&json, "%u is not one of 5120, 5121, 5122, 5123, 5125, 5126", type);
        return COMPONENT_U8;
    }
    return (ComponentType)type;
}

// Points the accessor at the view and the offset that `object` names, if all its elements lie inside.
static bool place_in_view(const Gltf *gltf, const Json *object, Accessor *accessor)
{
    const Json reference = tern_json_need(object, "bufferView");
    const BufferView *view = tern_gltf_view(gltf, reference);
    const uint64_t offset = tern_json_uint(tern_json_member(object, "byteOffset"), 0, GLTF_MAX_INPUT_BYTES, 0);
    if (!view || !gltf_ok(gltf)) {
        return false;
    }
    accessor->stride = view->stride ? view->stride : accessor->element_size;
    if (accessor->stride < accessor->element_size) {
        tern_json_fail(&reference, "its byteStride of %zu is less than an element's %zu bytes", accessor->stride,
                       accessor->element_size);
        return false;
    }
    const uint64_t end = offset + (uint64_t)(accessor->count - 1) * accessor->stride + accessor->element_size;
    if (end > view->bytes.size) {
        tern_json_fail(object, "its %u elements end at byte %" PRIu64 ", past the %zu bytes of buffer view %td",
                       accessor->count, end, view->bytes.size, view - gltf->views);
        return false;
    }
    accessor->data = view->bytes.data + offset;
    return true;
}

static Accessor read_accessor(const Gltf *gltf, const Json *json)
{
    Accessor accessor = {.index = (uint32_t)json->index};
    accessor.component = read_component_type(json);
    accessor.shape = tern_json_choice(tern_json_need(json, "type"), shape_names);
    accessor.count = tern_json_uint(tern_json_need(json, "count"), 1, GLTF_MAX_ELEMENTS, 1);
    accessor.normalized = tern_json_bool(tern_json_member(json, "normalized"));

    const uint32_t rows = shape_rows[accessor.shape], columns = shape_columns[accessor.shape];
    const size_t column_size = rows * component_size(accessor.component);
    accessor.width = rows * columns;
    // A matrix's columns start at multiples of four bytes.
    accessor.element_size = columns > 1 ? (column_size + 3) / 4 * 4 * columns : column_size;
    if (tern_json_member(json, "bufferView").value) {
        accessor.ready = place_in_view(gltf, json, &accessor) && !tern_json_member(json, "sparse").value;
    }
    return accessor;
}

void tern_gltf_read_accessors(Gltf *gltf)
{
    const Json list = tern_json_member(&gltf->root, "accessors");
    gltf->accessors = tern_gltf_table(gltf, &gltf->scratch, &list, sizeof(Accessor), &gltf->accessor_count);
    for (uint32_t i = 0; i < gltf->accessor_count && gltf_ok(gltf); i++) {
        const Json json = tern_json_item(&list, i);
        gltf->accessors[i] = read_accessor(gltf, &json);
    }
}

static bool apply_sparse(const Gltf *gltf, const Json *sparse, const Accessor *accessor, uint8_t *dense)
{
    const uint32_t count = tern_json_uint(tern_json_need(sparse, "count"), 1, accessor->count, 1);
    const Json indices_json = tern_json_need(sparse, "indices"), values_json = tern_json_need(sparse, "values");
    Accessor indices = {.count = count, .component = read_component_type(&indices_json)};
    Accessor values = {.count = count, .element_size = accessor->element_size};
    indices.element_size = component_size(indices.component);
    if (!is_unsigned(indices.component)) {
        return tern_json_fail(&indices_json, "its componentType must be an unsigned integer");
    }
    if (!place_in_view(gltf, &indices_json, &indices) || !place_in_view(gltf, &values_json, &values)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = tern_accessor_uint(&indices, i, 0);
        if (row >= accessor->count) {
            return tern_json_fail(&indices_json, "index %u at position %u is out of range: there are %u elements", row,
                                  i, accessor->count);
        }
        memcpy(dense + row * values.element_size, values.data + i * values.stride, values.element_size);
    }
    return true;
}

static bool make_dense(Gltf *gltf, Accessor *accessor)
{
    const Json list = tern_json_member(&gltf->root, "accessors");
    const Json json = tern_json_item(&list, accessor->index);
    const Json sparse = tern_json_member(&json, "sparse");
    const size_t size = accessor->element_size;
    uint8_t *dense = tern_gltf_alloc(gltf, &gltf->scratch, &json, accessor->count, size);
    if (!dense) {
        return false;
    }
    for (size_t i = 0; accessor->data && i < accessor->count; i++) {
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    }
    if (sparse.value) {
        tern_gltf_note(gltf, "sparse");
    }
    accessor->data = dense;
    accessor->stride = size;
    accessor->ready = !sparse.value || apply_sparse(gltf, &sparse, accessor, dense);
    return accessor->ready;
}

Accessor *tern_gltf_accessor(Gltf *gltf, const Json *reference, uint32_t accepted)
{
    const int32_t index = tern_json_index(*reference, gltf->accessor_count, "accessor");
    if (index < 0) {
        return NULL;
    }
    Accessor *accessor = &gltf->accessors[index];
    if (!(accepted >> accessor->shape & 1u)) {
        tern_json_fail(reference, "accessor %d is a %s, where a %s is needed", index, shape_names[accessor->shape],
                       shape_names[__builtin_ctz(accepted)]);
        return NULL;
    }
    const bool wants_unsigned = accepted & ACCEPT_UNSIGNED;
    if (wants_unsigned ? !is_unsigned(accessor->component) : accessor->component == COMPONENT_U32) {
        tern_json_fail(reference, "accessor %d has componentType %d, where %s is needed", index, accessor->component,
                       wants_unsigned ? "an unsigned integer" : "a float or an integer of 8 or 16 bits");
        return NULL;
    }
    return accessor->ready || make_dense(gltf, accessor) ? accessor : NULL;
}

uint32_t tern_accessor_uint(const Accessor *accessor, uint32_t row, uint32_t component)
{
    const size_t size = component_size(accessor->component);
    const uint8_t *at = accessor->data + row * accessor->stride + component * size;
    if (size == 1) {
        return at[0];
    }
    const uint32_t low = at[0] | (uint32_t)at[1] << 8;
    return size == 2 ? low : low | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static float read_real(const Accessor *accessor, uint32_t row, uint32_t component)
{
    const uint32_t bits = tern_accessor_uint(accessor, row, component);
    float value = 0;
    if (accessor->component == COMPONENT_FLOAT) {
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    const int32_t range = accessor->component <= COMPONENT_U8 ? 1 << 8 : 1 << 16;
    const int32_t largest = is_unsigned(accessor->component) ? range - 1 : range / 2 - 1;
    value = (float)((int32_t)bits > largest ? (int32_t)bits - range : (int32_t)bits);
    return accessor->normalized ? tern_max(value / (float)largest, -1.0f) : value;
}

bool tern_accessor_floats(const Accessor *accessor, const Json *place, const uint32_t *rows, uint32_t count, float *out,
                          uint32_t out_width)
{
    for (uint32_t i = 0; i < count; i++, out += out_width) {
        const uint32_t row = rows ? rows[i] : i;
        for (uint32_t c = 0; c < accessor->width; c++) {
            out[c] = read_real(accessor, row, c);
            if (!isfinite(out[c])) {
                return tern_json_fail(place, "element %u of accessor %u is not a finite number", row, accessor->index);
            }
        }
    }
    return true;
}
