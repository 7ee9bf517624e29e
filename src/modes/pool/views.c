/* The pool mode's views: the basin, and its water or jelly drawn filled, as springs or as nodes.
 * Both water and jelly are a lattice of nodes joined by springs, and a Mesh describes that lattice
 * for drawing.
 *
 * Lengths are in metres. Nodes are numbered row by row from the floor. A cell is a square of four
 * nodes, with the index of its lower left node, and its two triangles are 2 * cell and the next. */
#include "state.h"

#include "slosh/kit/gradient.h"
#include "slosh/kit/sprite.h"

static const float WALL_HALF_THICKNESS = 0.013f;

static const Paint WALL_PAINT = {.r = 0.686f, .g = 0.686f, .b = 0.843f, .alpha = 1, .density = 1};

/* clang-format off */
/* Each stop is a tone from 0 to 255, and a colour: 0xRRGGBB in `rgb`, and a terminal's colour index
 * in the others. */
const Palette pool_lime_palette = {
    "lime",
    .rgb = {{0, 0x005818}, {60, 0x089820}, {120, 0x48d018}, {175, 0x98f820}, {215, 0xd8ff78},
            {255, 0xffffff}},
    .xterm256 = {{0, 22}, {32, 28}, {68, 34}, {104, 40}, {132, 76}, {160, 118}, {188, 154},
                 {216, 192}, {255, 231}},
    .ansi16 = {{0, 2}, {70, 2}, {150, 10}, {215, 10}, {255, 15}},
};
/* clang-format on */

/* Draws the walls with their centre line `gap` outside the basin's outline. A `radius` of 0 gives
 * thin lines. The basin is either a closed hexagon, or a box that is open at the top. */
static void draw_walls(const Pool *pool, Picture *picture, float gap, float radius)
{
    const bool is_closed = pool->spec->is_hexagonal;
    Vec2 corners[POOL_MAX_CORNERS] = {0};
    for (int i = 0; i < pool->corner_count; i++) {
        const Vec2 corner = pool->wall_corners[i];
        /* The basin is centred on the origin, and the lattice's bounds.hi.x is half its width. */
        const Vec2 outward = is_closed ? vec2_scale(corner, 1 / pool->basin.lattice.bounds.hi.x)
                                       : vec2(copysignf(1, corner.x), copysignf(1, corner.y));
        corners[i] = pool_basin_to_world(pool, vec2_add(corner, vec2_scale(outward, gap)));
    }
    const int side_count = is_closed ? pool->corner_count : pool->corner_count - 1;
    for (int i = 0; i < side_count; i++) {
        const Vec2 from = corners[i], to = corners[(i + 1) % pool->corner_count];
        if (radius > 0)
            picture_draw_capsule(picture, from, to, radius, WALL_PAINT);
        else
            picture_draw_line(picture, from, to, WALL_PAINT);
    }
}

/* Jelly is lighter towards the top and where it is stretched, and has horizontal stripes. */
static void shade_jelly(const void *context, const Picture *picture, MeshTriangle triangle,
                        Paint paints[3])
{
    /* The gains and the stripes' tones add up to a tone of the palette. */
    const float height_gain = 0.6f;
    const float light_stripe_tone = 0.2f, dark_stripe_tone = 0.06f;
    const float strain_gain = 0.45f;
    enum { STRIPES = 4 };
    const Lattice *lattice = context;
    const int width = lattice->size.w, rows = lattice->size.h - 1;
    const int cell_row = triangle.index / 2 / width;
    const int stripe = cell_row * STRIPES / rows;
    for (int i = 0; i < 3; i++) {
        const int node = triangle.nodes[i], row = node / width;
        const float strain =
            lattice_spring_strain(lattice, SPRING_NORTH, row == 0 ? node : node - width);
        paints[i] =
            picture_palette_paint(picture, height_gain * row / rows +
                                               (stripe % 2 ? light_stripe_tone : dark_stripe_tone) +
                                               strain_gain * strain);
    }
}

/* The cherries are attached to nodes, to show how the inside of the jelly moves. */
static void draw_cherries(const Pool *pool, Picture *picture)
{
    enum { CHERRY_COUNT = 7 };
    const Size size = pool->basin.lattice.size;
    /* A stalk, two shades of red and a highlight. Columns: start, end, radius, colour. Lengths are
     * in cherry radii. A detail is left out when the cherry is small. */
    static const SpriteCapsule capsules[] = {
        {{0.1f, 0.8f}, {0.5f, 1.9f}, 0.14f, 0x005f00, .is_detail = true},
        {{0, 0}, {0, 0}, 1, 0xaf0000},
        {{-0.15f, 0.15f}, {-0.15f, 0.15f}, 0.76f, 0xff0000},
        {{-0.45f, 0.3f}, {-0.3f, 0.48f}, 0.2f, 0xffd7d7, .is_detail = true},
    };
    const float radius = 0.042f;
    for (int i = 0; i < CHERRY_COUNT; i++) {
        /* They are evenly spaced across, at scattered heights from 3 to 7 tenths of the jelly's. */
        const int height_tenths = 3 + i * 2 % 5;
        const int col = size.w * (2 * i + 1) / (2 * CHERRY_COUNT),
                  row = size.h * height_tenths / 10;
        const int node = min_int(row, size.h - 2) * size.w + col; /* with another node above it */
        const Vec2 column_direction =
            vec2_sub(pool->world_positions[node + size.w], pool->world_positions[node]);
        const float lean = 0.5f * (i % 3 - 1); /* rad: right, upright or left */
        const Vec2 up = vec2_polar(radius, atan2f(column_direction.y, column_direction.x) + lean);
        sprite_draw(picture, capsules, COUNT(capsules),
                    (SpriteTransform){.origin = pool->world_positions[node],
                                      .x_axis = {up.y, -up.x},
                                      .y_axis = up});
    }
}

static void draw_jelly(const Pool *pool, Picture *picture)
{
    /* The gloss is a bright line along the surface. */
    const float min_gloss_radius = 0.009f;
    const float gloss_rows = 0.4f; /* its radius, in rows of text */
    const float gloss_tone = 0.85f;
    const float slope_gain = 0.4f; /* slopes that face left are brighter */
    const Mesh mesh = pool_build_mesh(pool);
    const Lattice *lattice = mesh.lattice;
    const int surface = lattice->node_count - lattice->size.w;
    for (int cell = 0; cell < surface; cell++)
        mesh_draw_cell(&mesh, picture, cell, shade_jelly, lattice);
    const float gloss_radius = maxf(min_gloss_radius, gloss_rows * picture->cell_size.y);
    for (int node = surface; node < lattice->node_count - 1; node++) {
        const Vec2 from = pool->world_positions[node], to = pool->world_positions[node + 1];
        const float slope = (to.y - from.y) / pool->basin.node_spacing.x;
        picture_draw_capsule(
            picture, from, to, gloss_radius,
            picture_palette_paint(picture, gloss_tone + slope_gain * maxf(slope, 0)));
    }
    draw_cherries(pool, picture);
}

static void draw_basin(const Pool *pool, Picture *picture)
{
    const float min_radius_columns = 0.8f; /* the wall's least radius, in columns of text */
    const float gap_ratio = 0.75f; /* under 1, so that the wall overlaps the contents' edge */
    const float radius = maxf(WALL_HALF_THICKNESS, min_radius_columns * picture->cell_size.x);
    /* The styles ascii (which draws outlines) and braille (which has thin lines) get the walls as a
     * plain line. */
    if (picture->style_draws_outlines || picture->has_thin_lines)
        draw_walls(pool, picture, picture->cell_size.x, 0);
    else
        draw_walls(pool, picture, gap_ratio * radius, radius);
}

static void draw_filled(const void *state, Picture *picture)
{
    const Pool *pool = state;
    (pool->basin.contents == BASIN_JELLY ? draw_jelly : pool_draw_water)(pool, picture);
    draw_basin(pool, picture);
}

/* The background behind the springs is dim, and darker towards the floor. Its hues are ones for
 * which the 256-colour palette has several dark shades. */
static void shade_behind_springs(const void *context, const Picture *picture, MeshTriangle triangle,
                                 Paint paints[3])
{
    (void)picture;
    static const uint32_t water[] = {0x00005f, 0x000087, 0x0000af, 0x0000d7};
    static const uint32_t jelly[] = {0x005f00, 0x005f00, 0x008700, 0x008700};
    const Basin *basin = context; /* it is passed as a pointer to its first member, the lattice */
    for (int i = 0; i < 3; i++) {
        const int row = triangle.nodes[i] / basin->lattice.size.w;
        paints[i] = gradient_paint(basin->contents == BASIN_JELLY ? jelly : water, COUNT(water),
                                   row / (basin->lattice.size.h - 1.0f));
    }
}

static void draw_springs(const Mesh *mesh, Picture *picture)
{
    const Lattice *lattice = mesh->lattice;
    /* A style that fills areas takes the background on the picture itself. Others may have
     * background_glow, a second picture that colours the cells behind the characters. `background`
     * is NULL if the style has neither. */
    Picture *background = picture->style_fills_areas ? picture : picture->background_glow;
    /* A theme has no colour that is dark enough for the springs to show on it. */
    if (picture_uses_theme_colors(picture))
        background = NULL;
    for (int cell = 0; background && cell < lattice->node_count - lattice->size.w; cell++)
        mesh_draw_cell(mesh, background, cell, shade_behind_springs, lattice);
    /* Threads are the lines of springs. */
    mesh_draw_threads(mesh, picture);
}

static void draw_lattice(const Pool *pool, Picture *picture, void (*draw)(const Mesh *, Picture *))
{
    Mesh mesh = pool_build_mesh(pool);
    Vec2 outline_in_world[POOL_MAX_CORNERS];
    for (int i = 0; i < pool->corner_count; i++)
        outline_in_world[i] = pool_basin_to_world(pool, pool->wall_corners[i]);
    mesh.clip_polygon = outline_in_world;
    mesh.clip_corner_count = pool->spec->is_hexagonal ? pool->corner_count : 0; /* 0 for no clip */
    mesh_set_color_scale(&mesh, picture, /* color_map */ NULL); /* uses the view's palette */
    draw(&mesh, picture);
    draw_basin(pool, picture);
}

static double strain_at(const void *state, Vec2 point)
{
    const Mesh mesh = pool_build_mesh(state);
    return pool_distance_inside(state, pool_world_to_basin(state, point)) < 0
               ? NAN
               : mesh_strain_at(&mesh, point);
}

static void draw_mesh(const void *state, Picture *picture)
{
    draw_lattice(state, picture, draw_springs);
}

static void draw_nodes(const void *state, Picture *picture)
{
    draw_lattice(state, picture, mesh_draw_nodes);
}

static void draw_cells(const void *state, Picture *picture)
{
    draw_basin(state, picture);
    pool_draw_cells(state, picture);
}

/* Each row starts with a name, a help text, the default glyph style and palette, and the function
 * that draws the view. */
const View pool_views[] = {
    {"filled", "sunlit water with foam and spray, or jelly", STYLE_FINE, &palette_water,
     draw_filled, .uses_scene_palette = true},
    {"mesh", "springs, coloured by strain", STYLE_FINE, &mesh_palette, draw_mesh,
     .value_at = strain_at},
    {"nodes", "the masses alone", STYLE_BRAILLE, &mesh_palette, draw_nodes, .value_at = strain_at},
    {"cells", "the solver's nodes and its rule; zoom in for numbers", STYLE_BRAILLE, &mesh_palette,
     draw_cells, .value_at = strain_at, .inspector = &pool_inspector},
};
