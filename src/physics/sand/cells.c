/* Adds and removes grains of sand, and decides which way a grain rolls. y is up.
 *
 * A resting grain fills one cell, and a loose grain is a moving point. A grain's kind is a nonzero
 * byte that the caller chooses, so resting_grain_kinds is 0 in a cell with no grain.
 * supporting_body_ids says which body, if any, a grain lies on, and still_seconds is the time since
 * any grain moved. solid_ids marks the cells that a wall or a body fills. `queue` and `visited` are
 * scratch for searches. */
#include "internal.h"

static const float GOLDEN_FRACTION = 0.618034f; /* its multiples, modulo 1, are evenly spread */

Sand sand_create(Arena *arena, Size size)
{
    const int cells = size.w * size.h;
    GrainKind *kinds = ARENA_NEW(arena, GrainKind, UINT8_MAX + 1);
    for (int kind = 0; kinds && kind <= UINT8_MAX; kind++)
        kinds[kind] = (GrainKind){.density = 1.6f, .air_drag = 0.5f};
    return (Sand){.size = size,
                  .kinds = kinds,
                  .resting_user_values = ARENA_NEW(arena, float, cells),
                  .solid_ids = ARENA_NEW(arena, SolidId, cells),
                  .resting_grain_kinds = ARENA_NEW(arena, uint8_t, cells),
                  .supporting_body_ids = ARENA_NEW(arena, SolidId, cells),
                  .loose_grains = ARENA_NEW(arena, Grain, cells),
                  .queue = ARENA_NEW(arena, int, cells),
                  .visited = ARENA_NEW(arena, uint8_t, cells)};
}

static bool has_capacity(const Sand *sand)
{
    return sand_grain_count(sand) < sand->size.w * sand->size.h;
}

bool sand_add_loose(Sand *sand, Grain grain)
{
    if (!has_capacity(sand) || !sand_is_point_open(sand, grain.position.x, grain.position.y))
        return false;
    sand->loose_grains[sand->loose_count++] = grain;
    sand->still_seconds = 0;
    return true;
}

bool sand_add_resting(Sand *sand, int x, int y, Grain grain)
{
    if (!has_capacity(sand) || !sand_is_cell_free(sand, x, y))
        return false;
    sand->resting_grain_kinds[y * sand->size.w + x] = grain.kind;
    sand->resting_user_values[y * sand->size.w + x] = grain.user_value;
    sand->supporting_body_ids[y * sand->size.w + x] = sand_find_support(sand, x, y);
    sand->resting_count++;
    sand->still_seconds = 0;
    return true;
}

void sand_remove_resting(Sand *sand, int x, int y)
{
    uint8_t *cell = &sand->resting_grain_kinds[y * sand->size.w + x];
    if (!*cell)
        return;
    *cell = 0;
    sand->resting_count--;
    sand->still_seconds = 0;
}

/* Turns the grain that rests in a cell, if any, into a loose one. */
void sand_loosen(Sand *sand, int x, int y, Vec2 velocity)
{
    Grain grain = sand_resting_grain(sand, x, y);
    grain.velocity = velocity;
    sand_remove_resting(sand, x, y);
    if (grain.kind)
        sand->loose_grains[sand->loose_count++] = grain;
}

void sand_remove_loose(Sand *sand, int grain)
{
    sand->loose_grains[grain] = sand->loose_grains[--sand->loose_count];
}

/* Returns the solid that a row of grains reaches from a cell, or SOLID_NONE if there is none near.
 * The row may have small gaps. */
static SolidId solid_beside(const Sand *sand, int x, int y, int direction)
{
    enum { MAX_WEDGE_CELLS = 24, MAX_GAP_CELLS = 3 };
    int gap = 0;
    for (int i = 1;
         i <= MAX_WEDGE_CELLS && gap <= MAX_GAP_CELLS && sand_in_bounds(sand, x + i * direction, y);
         i++) {
        const int cell = y * sand->size.w + x + i * direction;
        if (sand->solid_ids[cell])
            return sand->solid_ids[cell];
        gap = sand->resting_grain_kinds[cell] ? 0 : gap + 1;
    }
    return SOLID_NONE;
}

SolidId sand_wedging_body(const Sand *sand, int x, int y)
{
    const SolidId left = solid_beside(sand, x, y, -1);
    return left != SOLID_WALL && left == solid_beside(sand, x, y, 1) ? left : SOLID_NONE;
}

/* Returns whether a grain can reach a lower cell by moving at most `run` cells in a direction. */
static bool has_drop(const Sand *sand, int x, int y, int direction, int run)
{
    for (int i = 1; i <= run && sand_is_cell_free(sand, x + i * direction, y); i++)
        if (sand_is_cell_free(sand, x + i * direction, y - 1))
            return true;
    return false;
}

/* Returns -1 if a grain in this cell rolls left, 1 if it rolls right, and 0 if it stays. It rolls
 * if there is a drop within the repose run, which is cot(angle of repose) cells. The run differs to
 * the left and the right when gravity is tilted. */
int sand_roll_direction(const Sand *sand, const SandStep *step, int x, int y)
{
    /* The run is rounded up in some rows and down in others, to give the right slope on average.
     * The rounding depends only on the row, so a grain that starts to roll along a ledge always
     * reaches its edge. */
    const float rounding = fmodf(GOLDEN_FRACTION * y, 1);
    const bool can_roll_left = has_drop(sand, x, y, -1, (int)(step->left_repose_run + rounding));
    const bool can_roll_right = has_drop(sand, x, y, 1, (int)(step->right_repose_run + rounding));
    if (can_roll_left && can_roll_right)
        return random_hash((uint32_t)sand->random.state, (uint32_t)x, (uint32_t)y) < 0.5f ? -1 : 1;
    return can_roll_right - can_roll_left;
}
