// Which rectangles get a cell of their own, and where the cells go. Every order here is total, so the layout depends
// on no C library's sort.
#include "atlas.h"

#include <stb_rect_pack.h>
#include <stdlib.h>

enum {
    DEFAULT_PAGE_SIDE = 2048
};

// Something to sort, by its keys in turn.
typedef struct Ranked {
    uint32_t keys[6], index;
} Ranked;

typedef struct Page {
    stbrp_context skyline;
    stbrp_node *nodes;
    int refused_width, refused_height; // Nothing as large both ways can fit any more.
} Page;

static int compare_ranks(const void *a, const void *b)
{
    const Ranked *x = a, *y = b;
    for (size_t i = 0; i < TERN_COUNT(x->keys); i++) {
        if (x->keys[i] != y->keys[i]) {
            return x->keys[i] < y->keys[i] ? -1 : 1;
        }
    }
    return (x->index > y->index) - (x->index < y->index);
}

static bool serves(const TernAtlasRect *outer, const TernAtlasRect *inner)
{
    if (inner->edge != TERN_ATLAS_EDGE_SHARED) {
        return outer->edge == inner->edge && outer->x == inner->x && outer->y == inner->y &&
               outer->width == inner->width && outer->height == inner->height;
    }
    return outer->edge != TERN_ATLAS_EDGE_REPEAT && outer->x <= inner->x && outer->y <= inner->y &&
           outer->x + outer->width >= inner->x + inner->width && outer->y + outer->height >= inner->y + inner->height;
}

static bool check_size(uint64_t bytes)
{
    return bytes <= (uint64_t)ATLAS_MAX_PIXEL_MIB << 20 ||
           tern_set_error("its pages need more than the limit of %d MiB", ATLAS_MAX_PIXEL_MIB);
}

// Returns the bytes that it takes.
static uint64_t add_cell(AtlasBuild *build, const TernAtlasRect *rect)
{
    const uint32_t border = atlas_border(&build->shape), grid = atlas_grid(&build->shape);
    AtlasCell cell = {.rect = *rect};
    cell.width = (rect->width + 2 * border + grid - 1) / grid * grid;
    cell.height = (rect->height + 2 * border + grid - 1) / grid * grid;
    // Starting on a texel of the last level gives the rectangle the mips that it would have alone.
    cell.left = (cell.width - rect->width) / 2 / border * border;
    cell.top = (cell.height - rect->height) / 2 / border * border;
    AtlasInput *input = &build->inputs[rect->source];
    if (input->cell_count++ == 0) {
        input->first_cell = (uint32_t)build->cells.count;
    }
    tern_array_push(&build->cells, cell);
    const AtlasShape alone = {
        .format = build->shape.format, .width = cell.width, .height = cell.height, .page_count = 1};
    return tern_atlas_level_offset(&alone, build->shape.level_count);
}

// A sweep from the left, in an order that brings each rectangle after all that contain it.
static bool choose_cells(AtlasBuild *build, Ranked *order, uint32_t *cell_of)
{
    const uint32_t count = build->desc.rect_count;
    for (uint32_t i = 0; i < count; i++) {
        const TernAtlasRect *r = &build->rects[i];
        order[i] = (Ranked){{r->source, r->x, ~r->width, r->y, ~r->height, ~(uint32_t)r->edge}, i};
    }
    qsort(order, count, sizeof *order, compare_ranks);
    TERN_ARRAY(uint32_t) open = {0};
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < count && check_size(bytes); i++) {
        const TernAtlasRect *rect = &build->rects[order[i].index];
        // One with edges of its own can share only with its equal, which came just before it.
        size_t at = rect->edge != TERN_ATLAS_EDGE_SHARED && open.count ? open.count - 1 : 0;
        while (at < open.count) {
            const TernAtlasRect *outer = &build->cells.items[open.items[at]].rect;
            if (outer->source != rect->source || outer->x + outer->width <= rect->x) {
                tern_array_swap_remove(&open, at);
            } else if (serves(outer, rect)) {
                break;
            } else {
                at++;
            }
        }
        if (at == open.count) {
            tern_array_push(&open, (uint32_t)build->cells.count);
            bytes += add_cell(build, rect);
        }
        cell_of[order[i].index] = open.items[at];
    }
    tern_array_free(&open);
    return check_size(bytes);
}

// Sizes are in steps of the grid.
static bool put_on_page(Page *page, int side, stbrp_rect *rect)
{
    if (!page->nodes) {
        page->nodes = tern_alloc((size_t)side * sizeof *page->nodes);
        stbrp_init_target(&page->skyline, side, side, page->nodes, side);
    } else if (page->refused_width && rect->w >= page->refused_width && rect->h >= page->refused_height) {
        return false;
    }
    if (stbrp_pack_rects(&page->skyline, rect, 1)) {
        return true;
    }
    page->refused_width = rect->w;
    page->refused_height = rect->h;
    return false;
}

// Puts each cell on the first square page with room, and cuts the pages down to what is used.
static bool try_pages(AtlasBuild *build, const Ranked *order, uint32_t steps, uint32_t most_pages)
{
    AtlasShape *shape = &build->shape;
    const uint32_t grid = atlas_grid(shape);
    shape->width = shape->height = grid;
    shape->page_count = 1;
    Page *pages = tern_alloc(most_pages * sizeof *pages);
    for (size_t i = 0; i < build->cells.count && shape->page_count <= most_pages; i++) {
        AtlasCell *cell = &build->cells.items[order[i].index];
        stbrp_rect rect = {.w = (stbrp_coord)(cell->width / grid), .h = (stbrp_coord)(cell->height / grid)};
        cell->page = 0;
        while (cell->page < most_pages && !put_on_page(&pages[cell->page], (int)steps, &rect)) {
            cell->page++;
        }
        cell->x = (uint32_t)rect.x * grid;
        cell->y = (uint32_t)rect.y * grid;
        shape->width = TERN_MAX(shape->width, cell->x + cell->width);
        shape->height = TERN_MAX(shape->height, cell->y + cell->height);
        shape->page_count = TERN_MAX(shape->page_count, cell->page + 1);
    }
    for (uint32_t i = 0; i < most_pages; i++) {
        tern_free(pages[i].nodes);
    }
    tern_free(pages);
    return shape->page_count <= most_pages;
}

// The sides, in steps of the grid, between which a page's must lie.
static bool find_side_range(const AtlasBuild *build, uint32_t *least, uint32_t *most)
{
    const uint32_t grid = atlas_grid(&build->shape), asked = build->desc.max_page_size;
    const uint32_t limit = asked ? TERN_MIN(asked, (uint32_t)ATLAS_MAX_SIDE) : ATLAS_MAX_SIDE;
    *least = 1;
    for (size_t i = 0; i < build->cells.count; i++) {
        const AtlasCell *cell = &build->cells.items[i];
        const uint32_t side = TERN_MAX(cell->width, cell->height);
        if (side > limit) {
            char *name = tern_atlas_source_name(build, cell->rect.source);
            tern_set_error("%s: %u x %u texels need a page of %u with their border, past the limit of %u", name,
                           cell->rect.width, cell->rect.height, side, limit);
            tern_free(name);
            return false;
        }
        *least = TERN_MAX(*least, side / grid);
    }
    *most = TERN_MAX(*least, (asked ? limit : DEFAULT_PAGE_SIDE) / grid);
    return true;
}

static bool place_cells(AtlasBuild *build, Ranked *order)
{
    uint32_t least = 0, most = 0;
    if (!find_side_range(build, &least, &most)) {
        return false;
    }
    for (uint32_t i = 0; i < build->cells.count; i++) {
        order[i] = (Ranked){{~build->cells.items[i].height, ~build->cells.items[i].width}, i};
    }
    qsort(order, build->cells.count, sizeof *order, compare_ranks);
    if (!try_pages(build, order, most, ATLAS_MAX_PAGES)) {
        return tern_set_error("it needs more than the limit of %d pages of %u texels a side; raise max_page_size",
                              ATLAS_MAX_PAGES, most * atlas_grid(&build->shape));
    }
    // Pages have one size, so a last one that is nearly empty is cured by shrinking them all.
    const uint32_t page_count = build->shape.page_count;
    while (most - least > most / 32) {
        const uint32_t middle = (least + most) / 2;
        if (try_pages(build, order, middle, page_count)) {
            most = middle;
        } else {
            least = middle + 1;
        }
    }
    return try_pages(build, order, most, page_count) &&
           check_size(tern_atlas_level_offset(&build->shape, build->shape.level_count));
}

bool tern_atlas_lay_out(AtlasBuild *build)
{
    Ranked *order = tern_alloc(build->desc.rect_count * sizeof *order);
    uint32_t *cell_of = tern_alloc(build->desc.rect_count * sizeof *cell_of);
    const bool ok = choose_cells(build, order, cell_of) && place_cells(build, order);
    for (uint32_t i = 0; ok && i < build->desc.rect_count; i++) {
        const AtlasCell *cell = &build->cells.items[cell_of[i]];
        const TernAtlasRect *rect = &build->rects[i];
        build->places[i] = (AtlasPlace){cell->page, cell->x + cell->left + rect->x - cell->rect.x,
                                        cell->y + cell->top + rect->y - cell->rect.y, rect->width, rect->height};
    }
    tern_free(cell_of);
    tern_free(order);
    return ok;
}
