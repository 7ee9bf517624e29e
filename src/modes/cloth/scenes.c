/* The cloth mode's scenes: the initial shape and pins of each cloth, its pattern, and what it hangs
 * from. Lengths are in metres, with x = 0 in the middle of the world and z towards the viewer.
 *
 * Nodes are numbered row by row from the bottom left. A grid point is a position on the cloth,
 * counted in columns and rows. The tracked node is the one that the arrows pull and the probes
 * follow. */
#include "state.h"

static const int PLEAT_NODES = 8; /* nodes from one fold of the curtain to the next */

static const uint32_t STEEL_COLOR = 0x9e9e9e, BRASS_COLOR = 0xffaf00, HIGHLIGHT_COLOR = 0xffff87;

/* A node's position in the lattice, from 0 to 1 on each axis. */
static Vec2 node_fraction(const Lattice *lattice, int node)
{
    const int col = node % lattice->size.w, row = node / lattice->size.w;
    return vec2(col / (lattice->size.w - 1.0f), row / (lattice->size.h - 1.0f));
}

static void arrange_sheet(Cloth *cloth, Box bounds)
{
    for (int node = 0; node < cloth->lattice.node_count; node++) {
        const Vec2 point = box_point(bounds, node_fraction(&cloth->lattice, node));
        cloth->initial_positions[node] = (Vec3){point.x, point.y, 0};
    }
    cloth->tracked_node = cloth->lattice.size.w - 1; /* the bottom right corner */
}

/* Seen from above, each row is a wavy path in steps of one spring's length. The top row is pinned
 * at the front and the back of each fold. */
static void arrange_curtain(Cloth *cloth, Box bounds)
{
    const float fold_angle = 0.95f;       /* rad from the rail's direction */
    const float fold_angle_jitter = 0.4f; /* rad */
    const float width_over_half_depth = 40;
    const Lattice *lattice = &cloth->lattice;
    const int width = lattice->size.w, top_left = lattice->node_count - width;
    arrange_sheet(cloth, bounds);
    Vec2 path = {0, 0}; /* its y is the cloth's z */
    for (int col = 0; col < width; col++) {
        for (int node = col; node < lattice->node_count; node += width)
            cloth->initial_positions[node] =
                (Vec3){path.x, cloth->initial_positions[node].y, path.y};
        cloth->initially_pinned[top_left + col] = col % (PLEAT_NODES / 2) == 0 || col == width - 1;
        const float max_angle =
            fold_angle + fold_angle_jitter * random_hash(0, (uint32_t)(col / PLEAT_NODES), 0);
        const float heading = max_angle * sinf(2 * PI_F * (col + 0.5f) / PLEAT_NODES);
        path = vec2_add(path, vec2_polar(lattice->springs[SPRING_EAST].undeformed_length, heading));
    }
    /* Centre the curtain in x, and roughly in z. */
    const float half_width = cloth->initial_positions[width - 1].x / 2,
                half_depth = box_size(bounds).x / width_over_half_depth;
    for (int node = 0; node < lattice->node_count; node++)
        cloth->initial_positions[node] =
            vec3_sub(cloth->initial_positions[node], (Vec3){half_width, 0, half_depth});
}

static void arrange_flag(Cloth *cloth, Box bounds)
{
    arrange_sheet(cloth, bounds);
    for (int node = 0; node < cloth->lattice.node_count; node += cloth->lattice.size.w)
        cloth->initially_pinned[node] = true;
}

/* The hexagonal lattice is a parallelogram, since each row is shifted half a column to the right.
 * Removing the nodes of its two sharp corners, by giving them no mass, leaves a hexagon. The
 * hexagon's two top and two bottom corners are pinned, and its right corner is tracked. */
static void arrange_hex(Cloth *cloth, Box bounds)
{
    Lattice *lattice = &cloth->lattice;
    const int last_col = lattice->size.w - 1, last_row = lattice->size.h - 1;
    const int corner_size = min_int(last_col, last_row) / 2, top_left = last_row * lattice->size.w;
    for (int node = 0; node < lattice->node_count; node++) {
        const int col = node % lattice->size.w, row = node / lattice->size.w;
        const float x = (col + (row - last_row / 2.0f) / 2) / last_col;
        const Vec2 point = box_point(bounds, vec2(x, node_fraction(lattice, node).y));
        cloth->initial_positions[node] = (Vec3){point.x, point.y, 0};
        lattice->mass_fraction[node] =
            col + row >= corner_size && col + row <= last_col + last_row - corner_size;
    }
    cloth->initially_pinned[corner_size] = cloth->initially_pinned[last_col] = true;
    cloth->initially_pinned[top_left] = cloth->initially_pinned[top_left + last_col - corner_size] =
        true;
    cloth->tracked_node = (last_row - corner_size) * lattice->size.w + last_col;
}

/* A chain is one column of nodes, which hangs from a pin at the top of `bounds`. The angles, of its
 * first spring and of the others, are in radians from straight down. */
static void arrange_chain(Cloth *cloth, Box bounds, float first_angle, float later_angle)
{
    const float length = cloth->lattice.springs[SPRING_NORTH].undeformed_length;
    cloth->initial_positions[0] = (Vec3){0, bounds.hi.y, 0};
    cloth->initially_pinned[0] = true;
    cloth->tracked_node = cloth->lattice.node_count - 1;
    for (int node = 0; node < cloth->tracked_node; node++) {
        const float angle = node == 0 ? first_angle : later_angle;
        const Vec3 span = {length * sinf(angle), -length * cosf(angle), 0};
        cloth->initial_positions[node + 1] = vec3_add(cloth->initial_positions[node], span);
    }
}

/* The pendulum starts high up. Angles are in radians, and the chaotic motion soon amplifies the
 * random jitter. */
static void arrange_pendulum(Cloth *cloth, Box bounds)
{
    const float upper_angle = 2.0f, lower_angle = 2.7f, max_jitter = 0.1f;
    const float jitter = random_between(&cloth->run_state.random, -max_jitter, max_jitter);
    arrange_chain(cloth, bounds, upper_angle, lower_angle + jitter);
}

static void arrange_spring(Cloth *cloth, Box bounds)
{
    /* The world is moved left, so that the spring is on the right and its trail has room. */
    const float shift = 0.3f * box_size(cloth->world).x;
    arrange_chain(cloth, bounds, 0, 0);
    cloth->world.lo.x -= shift;
    cloth->world.hi.x -= shift;
}

/* The centre of the cell that holds `grid_point`, from 0 to 1 on each axis. */
static Vec2 cell_centre_fraction(Vec2 grid_point, Size nodes)
{
    return vec2(((int)grid_point.x + 0.5f) / (nodes.w - 1),
                ((int)grid_point.y + 0.5f) / (nodes.h - 1));
}

/* The four patterns follow, each of which says where a cloth has its accent colour. The decimal
 * numbers are the edges of bands, as fractions of the cloth's height. */
static bool is_in_border(Vec2 grid_point, Size nodes)
{
    const Vec2 point = cell_centre_fraction(grid_point, nodes);
    /* x is doubled because the sheet is about twice as wide as it is high. */
    const float inset = minf(2 * minf(point.x, 1 - point.x), minf(point.y, 1 - point.y));
    return inset > 0.08f && inset < 0.13f;
}

static bool is_in_hem(Vec2 grid_point, Size nodes)
{
    const float y = cell_centre_fraction(grid_point, nodes).y;
    return y < 0.04f || (y > 0.085f && y < 0.165f);
}

/* The stripes are the second and fifth of six horizontal bands. */
static bool is_in_stripes(Vec2 grid_point, Size nodes)
{
    return (int)(6 * cell_centre_fraction(grid_point, nodes).y) % 3 == 1;
}

/* The rings are concentric hexagons, in every fourth row from the centre. The lattice's three axes
 * are dx, dy and dx + dy. */
static bool is_in_rings(Vec2 grid_point, Size nodes)
{
    const float dx = grid_point.x - (nodes.w - 1) / 2.0f, dy = grid_point.y - (nodes.h - 1) / 2.0f;
    const float side_distance = maxf(fabsf(dx), fabsf(dx + dy)) - (nodes.w - nodes.h) / 2.0f;
    return (int)maxf(fabsf(dy), side_distance) % 4 == 2;
}

static Vec3 top_left_position(const Cloth *cloth)
{
    return cloth->initial_positions[cloth->lattice.node_count - cloth->lattice.size.w];
}

/* Draws a steel rod with a brass knob at `to`. */
static void draw_rod(Picture *picture, Vec2 from, Vec2 to, float radius)
{
    const Vec2 highlight_offset = {-radius / 2, radius / 2};
    picture_draw_capsule(picture, from, to, radius, paint_solid_hex(STEEL_COLOR));
    picture_draw_disc(picture, to, 2 * radius, paint_solid_hex(BRASS_COLOR));
    if (picture->style_fills_areas)
        picture_draw_disc(picture, vec2_add(to, highlight_offset), radius,
                          paint_solid_hex(HIGHLIGHT_COLOR));
}

/* In the next three functions, the numbers are offsets and radii in metres. */
static void draw_rail(const void *state, Picture *picture)
{
    const Vec2 left = {top_left_position(state).x - 0.05f, top_left_position(state).y + 0.025f};
    draw_rod(picture, vec2(0, left.y), left, 0.011f);
    draw_rod(picture, vec2(0, left.y), vec2(-left.x, left.y), 0.011f);
}

static void draw_pole(const void *state, Picture *picture)
{
    const Vec2 top = {top_left_position(state).x - 0.014f, top_left_position(state).y + 0.04f};
    draw_rod(picture, vec2(top.x, minf(picture->visible.lo.y, top.y)), top, 0.013f);
}

static void draw_beam(const void *state, Picture *picture)
{
    const Vec2 hook = cloth_project(((const Cloth *)state)->initial_positions[0]),
               half_length = {0.1f, 0};
    picture_draw_capsule(picture, vec2_sub(hook, half_length), vec2_add(hook, half_length), 0.014f,
                         paint_solid_hex(STEEL_COLOR));
}

/* clang-format off */
/* The members of a ClothSpec:
 *   kind                  a cloth on a table is seen from above, and others from the front
 *   lattice_size          columns and rows of nodes
 *   bounds                where it starts, with x in widths of the world and y in metres
 *   is_free_sheet         it has no pins
 *   extra_width_fraction  how much wider than `bounds` the cloth is, which makes pleats
 *   full_scale_strain     the strain at the top of the colour scale
 *   wind_direction        the air's velocity when the parameter `wind` is 1
 *   eddy_strength         the speed of the wind's ripples along z, as a fraction of the wind's
 *   eddy_count            how many of those ripples lie along the cloth's width
 *   tear_delay_seconds    how long a grab must overstretch it before it tears
 *   trail_scroll_speed    m/s at which a bob's trail moves left */
static const ClothSpec sheet_spec = {
    .kind = CLOTH_ON_TABLE, .lattice_size = {49, 25}, .bounds = {{-0.38f, 0.13f}, {0.38f, 0.87f}},
    .is_free_sheet = true, .full_scale_strain = 0.3f, .wind_direction = {1, 0, 0},
    .eddy_strength = 0.5f, .eddy_count = 2, .arrange_nodes = arrange_sheet,
    .has_accent_color_at = is_in_border};
static const ClothSpec curtain_spec = {
    .kind = CLOTH_HANGING, .lattice_size = {57, 21}, .bounds = {{-0.44f, 0.14f}, {0.44f, 0.94f}},
    .extra_width_fraction = 0.42f, .full_scale_strain = 0.12f, .wind_direction = {0.25f, 0, 0.25f},
    .eddy_strength = 0.9f, .eddy_count = 1.3f, .arrange_nodes = arrange_curtain,
    .has_accent_color_at = is_in_hem};
static const ClothSpec flag_spec = {
    .kind = CLOTH_HANGING, .lattice_size = {41, 19}, .bounds = {{-0.4f, 0.3f}, {0.4f, 0.92f}},
    .full_scale_strain = 0.2f, .wind_direction = {1, 0.06f, 0}, .eddy_strength = 0.75f,
    .eddy_count = 2.4f, .is_flag = true, .tear_delay_seconds = 6, .arrange_nodes = arrange_flag,
    .has_accent_color_at = is_in_stripes};
static const ClothSpec hex_spec = {
    .kind = CLOTH_ON_TABLE, .lattice_size = {31, 19}, .bounds = {{-0.48f, 0.06f}, {0.48f, 0.94f}},
    .topology = LATTICE_HEXAGONAL, .full_scale_strain = 0.4f, .wind_direction = {1, 0, 0},
    .eddy_strength = 0.5f, .eddy_count = 2, .arrange_nodes = arrange_hex,
    .has_accent_color_at = is_in_rings};
static const ClothSpec pendulum_spec = {
    .kind = CLOTH_PENDULUM_CHAIN, .lattice_size = {1, 3}, .bounds = {{0, 0.28f}, {0, 0.66f}},
    .full_scale_strain = 0.9f, .wind_direction = {1, 0, 0}, .bob_radius = 0.046f,
    .arrange_nodes = arrange_pendulum};
static const ClothSpec spring_spec = {
    .kind = CLOTH_PENDULUM_CHAIN, .lattice_size = {1, 2}, .bounds = {{0, 0.6f}, {0, 0.9f}},
    .full_scale_strain = 1.4f, .wind_direction = {1, 0, 0}, .bob_radius = 0.065f,
    .trail_scroll_speed = 0.18f, .arrange_nodes = arrange_spring};

/* Each row starts with a name and a help text. With runs_undisturbed the autopilot leaves the scene
 * alone, and with skip_in_cycle the option --cycle does not show it. The parameter `rest` scales
 * the springs' rest length. */
const Scene cloth_scenes[] = {
    {"sheet", "a stretched sheet let go on a table, seen from above",
        .palette = &cloth_satin_palette, .data = &sheet_spec},
    {"curtain", "pleats on a rail, in a draught",
        .param_defaults = {{"stiffness", 70}, {"damping", 0.6}, {"rest", 1}, {"gravity", 4},
                           {"tear", 0.4}, {"wind", 0.8}, {"shear", 0.1}, {"bend", 0.0005}},
        .data = &curtain_spec, .draw = draw_rail},
    {"flag", "a flag in a gusty wind",
        .param_defaults = {{"stiffness", 80}, {"damping", 0.3}, {"rest", 1}, {"gravity", 2},
                           {"tear", 0.65}, {"wind", 3}, {"shear", 0.1}, {"bend", 0.004}},
        .palette = &cloth_bunting_palette, .data = &flag_spec, .draw = draw_pole},
    {"hex", "a hexagonal lattice, taut between four pins", .ignored_params = "shear",
        .param_defaults = {{"rest", 0.9}, {"damping", 0.8}, {"stiffness", 3}, {"bend", 0.04},
                           {"tear", 1}},
        .palette = &cloth_emerald_palette, .data = &hex_spec},
    {"pendulum", "a double elastic pendulum, and its trail", .runs_undisturbed = true,
        .ignored_params = "shear", .arrows_help = "push the last bob",
        .first_tool_help = "drag a bob",
        .param_defaults = {{"stiffness", 70}, {"damping", 0.01}, {"rest", 1}, {"gravity", 1.5},
                           {"bend", 0}},
        .palette = &cloth_orchid_palette, .data = &pendulum_spec},
    {"spring", "one mass on one spring, and its trace", .runs_undisturbed = true,
        .skip_in_cycle = true, .ignored_params = "shear bend", .arrows_help = "push the mass",
        .first_tool_help = "drag the mass",
        .param_defaults = {{"stiffness", 20}, {"damping", 0.1}, {"rest", 1}, {"gravity", 4}},
        .palette = &cloth_orchid_palette, .data = &spring_spec, .draw = draw_beam},
};
/* clang-format on */
