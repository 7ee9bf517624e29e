/* Draws a mass-spring lattice, for the modes cloth and pool: as threads (its structural springs),
 * as nodes or as filled triangles. The lattice is usually finer than the picture can show, so only
 * every few threads or nodes are drawn, and the stride is the step between them.
 *
 * A node's index is row * width + column. A cell of the lattice has the index of its lower left
 * node, and a spring that of its first node. A node whose mass_fraction is 0 is missing.
 *
 * picture->style_fills_areas is true if the glyph style can fill an area with colour, as blocks do.
 * A Mesh may have a clip polygon, which is convex and anticlockwise, and outside which nothing is
 * drawn. */
#include "slosh/kit/mesh.h"

/* The smallest distances between the threads or nodes that are drawn, in multiples of
 * picture->line_width. Threads may be closer where they lie over filled triangles. */
static const float THREAD_SPACING = 5.2f, FILLED_THREAD_SPACING = 4, NODE_SPACING = 4.8f;
static const float HONEYCOMB_SIDE_FRACTION = 0.75f; /* a hexagon's side over the thread spacing */
/* On a slow link the spacing is multiplied by this, since fewer lines take fewer bytes. */
enum { SLOW_LINK_SPACING_FACTOR = 2 };

/* Each stop is {tone from 0 to 255, colour}. The colour is 0xRRGGBB, or an index into xterm's 256
 * colours or the terminal's 16. */
/* clang-format off */
const Palette mesh_palette = {
    "strain",
    .rgb = {{0, 0x9070ff}, {40, 0x4890ff}, {76, 0x40d8ff}, {112, 0x50ffd0}, {148, 0x98ff58},
            {184, 0xfff040}, {220, 0xff9428}, {255, 0xff4048}},
    .xterm256 = {{0, 99}, {24, 69}, {50, 75}, {76, 81}, {98, 87}, {116, 86}, {136, 120},
                 {156, 155}, {182, 227}, {204, 220}, {222, 214}, {240, 209}, {255, 203}},
    .ansi16 = {{0, 12}, {76, 6}, {105, 14}, {140, 10}, {190, 11}, {255, 9}},
};
/* clang-format on */

static Paint strain_color_map(const Picture *picture, float fraction)
{
    Paint paint = picture_palette_paint(picture, fraction);
    paint.density = 1;
    return paint;
}

/* Sets the scale that colours strains, which ends at full_scale_strain unless the user chose a
 * range. An automatic range is fitted to the strains of all the nodes. A NULL `color_map` means the
 * picture's palette. */
void mesh_set_color_scale(const Mesh *mesh, Picture *picture, ColorMap *color_map)
{
    for (int node = 0;
         picture->user_scale_range.kind == RANGE_AUTO && node < mesh->lattice->node_count; node++)
        picture_auto_range_add_value(picture, lattice_node_strain(mesh->lattice, node));
    /* The scale's lower end is chosen so that zero strain falls at MESH_ZERO_STRAIN_TONE. */
    const float lowest =
        -mesh->full_scale_strain * MESH_ZERO_STRAIN_TONE / (1 - MESH_ZERO_STRAIN_TONE);
    picture_set_color_scale(picture, (Legend){"strain", lowest, mesh->full_scale_strain,
                                              color_map ? color_map : strain_color_map});
}

/* Returns the strain at the nearest node, or NAN if none is within one node spacing. */
double mesh_strain_at(const Mesh *mesh, Vec2 position)
{
    float min_distance = maxf(mesh->node_spacing.x, mesh->node_spacing.y), strain = NAN;
    for (int node = 0; node < mesh->lattice->node_count; node++) {
        if (mesh->lattice->mass_fraction[node] > 0 &&
            vec2_distance(mesh->positions[node], position) < min_distance) {
            min_distance = vec2_distance(mesh->positions[node], position);
            strain = lattice_node_strain(mesh->lattice, node);
        }
    }
    return strain;
}

/* Returns the smallest stride that keeps lines `min_gap` apart, or one more if only that divides
 * the number of `cells` evenly. */
static int stride_for(int cells, float node_spacing, float min_gap)
{
    const int min_stride = (int)clampf(ceilf(min_gap / node_spacing), 1, cells);
    return cells % min_stride != 0 && cells % (min_stride + 1) == 0 ? min_stride + 1 : min_stride;
}

static Size choose_stride(const Mesh *mesh, const Picture *picture, float gap_in_line_widths)
{
    const Size size = mesh->lattice->size;
    gap_in_line_widths *= picture->slow_link ? SLOW_LINK_SPACING_FACTOR : 1;
    const float gap = gap_in_line_widths * picture->line_width;
    if (mesh->lattice->topology == LATTICE_HEXAGONAL) {
        const int stride =
            (int)clampf(roundf(HONEYCOMB_SIDE_FRACTION * gap / mesh->node_spacing.x), 1, size.w);
        return (Size){stride, stride};
    }
    return (Size){stride_for(size.w - 1, mesh->node_spacing.x, gap),
                  stride_for(size.h - 1, mesh->node_spacing.y, gap)};
}

/* Returns whether a thread has no crossing thread on one of its sides, as on the mesh's border or
 * beside a cut. */
static bool is_boundary_thread(const Lattice *lattice, SpringDirection direction, int node)
{
    const int next = node + lattice->springs[direction].second_node_offset;
    for (int other = 0; other < lattice->structural_direction_count; other++) {
        const int offset = lattice->springs[other].second_node_offset;
        if (other == (int)direction)
            continue;
        if (!lattice_has_spring(lattice, other, node) && !lattice_has_spring(lattice, other, next))
            return true;
        if (!lattice_has_spring(lattice, other, node - offset) &&
            !lattice_has_spring(lattice, other, next - offset))
            return true;
    }
    return false;
}

/* A hexagonal lattice is drawn as a honeycomb whose sides are `stride` threads long. This returns
 * whether a thread is part of it. Every stride-th line of threads forms a coarse triangular
 * lattice. Its nodes where (col + 2 row) % 3 is 0 are the centres of the hexagons, and the
 * honeycomb is the coarse threads that do not touch a centre. */
static bool on_honeycomb(SpringDirection direction, int col, int row, int stride)
{
    const int line = direction == SPRING_EAST ? row : direction == SPRING_NORTH ? col : col + row;
    if (line % stride != 0)
        return false;
    const int coarse_row = row / stride;
    const int coarse_col =
        direction == SPRING_NORTHWEST ? line / stride - coarse_row : col / stride;
    return (coarse_col + 2 * coarse_row) % 3 == (direction == SPRING_NORTH ? 2 : 1);
}

static bool is_on_stride(const Lattice *lattice, SpringDirection direction, int node, Size stride)
{
    const int col = node % lattice->size.w, row = node / lattice->size.w;
    if (lattice->topology == LATTICE_HEXAGONAL)
        return on_honeycomb(direction, col, row, stride.w);
    return direction == SPRING_EAST ? row % stride.h == 0 : col % stride.w == 0;
}

/* Clips a segment to the mesh's clip polygon. Returns false if nothing is left. */
static bool clip_segment(const Mesh *mesh, Vec2 *a, Vec2 *b)
{
    for (int i = 0; i < mesh->clip_corner_count; i++) {
        const Vec2 corner = mesh->clip_polygon[i];
        const Vec2 side = vec2_sub(mesh->clip_polygon[(i + 1) % mesh->clip_corner_count], corner);
        const float depth_a = vec2_cross(side, vec2_sub(*a, corner));
        const float depth_b = vec2_cross(side, vec2_sub(*b, corner));
        if (depth_a < 0 && depth_b < 0)
            return false;
        if (depth_a < 0 || depth_b < 0)
            *(depth_a < 0 ? a : b) = vec2_lerp(*a, *b, depth_a / (depth_a - depth_b));
    }
    return true;
}

/* Moves a position that is outside the polygon towards the polygon's middle, until it is on the
 * edge. */
static Vec2 clamp_to_clip_polygon(const Mesh *mesh, Vec2 position)
{
    if (mesh->clip_corner_count == 0)
        return position;
    Vec2 middle =
        vec2_lerp(mesh->clip_polygon[0], mesh->clip_polygon[mesh->clip_corner_count / 2], 0.5f);
    clip_segment(mesh, &middle, &position);
    return position;
}

/* Writes the triangles of a cell that still have their springs to `triangles`, and returns how many
 * there are. Each has three nodes and an index. The corners a, b, c and d run anticlockwise from
 * the lower left. */
static int intact_triangles(const Lattice *lattice, int cell, MeshTriangle triangles[2])
{
    const int a = cell, b = cell + 1, d = cell + lattice->size.w, c = d + 1;
    const int lower = 2 * cell, upper = lower + 1;
    const bool bottom = lattice_has_spring(lattice, SPRING_EAST, a);
    const bool top = lattice_has_spring(lattice, SPRING_EAST, d);
    const bool left = lattice_has_spring(lattice, SPRING_NORTH, a);
    const bool right = lattice_has_spring(lattice, SPRING_NORTH, b);
    int count = 0;
    if (lattice_has_spring(lattice, SPRING_NORTHWEST, b)) {
        if (bottom && left)
            triangles[count++] = (MeshTriangle){{a, b, d}, lower};
        if (right && top)
            triangles[count++] = (MeshTriangle){{b, c, d}, upper};
    } else if (lattice_has_spring(lattice, SPRING_NORTHEAST, a)) {
        /* The lattice keeps a diagonal spring only while one of its triangles has both sides. */
        triangles[count++] =
            bottom && right ? (MeshTriangle){{a, b, c}, lower} : (MeshTriangle){{a, c, d}, upper};
    }
    return count;
}

/* REGION_NONE is the region of a cell with no triangles, and REGION_MIXED that of a cell with an
 * edge inside it. cell_region defines regions. */
enum { REGION_NONE = -2, REGION_MIXED = -1 };

/* Returns a cell's region: a number that neighbouring cells share unless a visible edge lies
 * between them. It combines whether the cell is trim (a band of another colour) with which side of
 * the fabric faces the viewer. */
static int cell_region(const Mesh *mesh, int cell, const bool *is_trim)
{
    const Lattice *lattice = mesh->lattice;
    MeshTriangle triangles[2];
    int regions[2];
    const int count = cell < lattice->node_count - lattice->size.w
                          ? intact_triangles(lattice, cell, triangles)
                          : 0;
    for (int i = 0; i < count; i++) {
        const int *nodes = triangles[i].nodes;
        const Vec2 first = mesh->positions[nodes[0]];
        const float area = vec2_cross(vec2_sub(mesh->positions[nodes[1]], first),
                                      vec2_sub(mesh->positions[nodes[2]], first));
        const bool shows_front = area > 0;
        regions[i] = 2 * is_trim[triangles[i].index] + shows_front;
    }
    return count == 0                               ? REGION_NONE
           : count == 2 && regions[0] == regions[1] ? regions[0]
                                                    : REGION_MIXED;
}

/* Tells the picture where the mesh has visible edges, so that it can draw the triangles everywhere
 * else at a lower resolution. Each edge is given by two opposite corners of a box round it.
 * `regions` is scratch, with an entry for each node. */
void mesh_declare_edges(Mesh *mesh, Picture *picture, const bool *is_trim, int *regions)
{
    const int width = mesh->lattice->size.w;
    const Vec2 *positions = mesh->positions;
    for (int cell = 0; cell < mesh->lattice->node_count; cell++) {
        const int region = regions[cell] = cell_region(mesh, cell, is_trim);
        if (region != (cell > 0 ? regions[cell - 1] : REGION_NONE) &&
            cell + width < mesh->lattice->node_count)
            picture_declare_edge_in_box(picture, positions[cell], positions[cell + width]);
        if (region != (cell >= width ? regions[cell - width] : REGION_NONE))
            picture_declare_edge_in_box(picture, positions[cell], positions[cell + 1]);
        if (region == REGION_MIXED) { /* the edge may be anywhere in the cell's bounding box */
            const Box diagonal_up = box_around(positions[cell], positions[cell + width + 1], 0);
            const Box diagonal_down = box_around(positions[cell + 1], positions[cell + width], 0);
            picture_declare_edge_in_box(picture, box_around(diagonal_up.lo, diagonal_down.lo, 0).lo,
                                        box_around(diagonal_up.hi, diagonal_down.hi, 0).hi);
        }
    }
    mesh->edges_declared = true;
}

/* Fills a cell's triangles. `shader` gives the paint at each triangle's corners. */
void mesh_draw_cell(const Mesh *mesh, Picture *picture, int cell, MeshShader *shader,
                    const void *context)
{
    MeshTriangle triangles[2];
    const int count = intact_triangles(mesh->lattice, cell, triangles);
    for (const MeshTriangle *triangle = triangles; triangle < triangles + count; triangle++) {
        Vec2 corners[3];
        Paint paints[3];
        for (int i = 0; i < 3; i++)
            corners[i] = clamp_to_clip_polygon(mesh, mesh->positions[triangle->nodes[i]]);
        if (!picture_shows_box(picture, box_union(box_around(corners[0], corners[1], 0),
                                                  (Box){corners[2], corners[2]})))
            continue;
        shader(context, picture, *triangle, paints);
        (mesh->edges_declared ? picture_draw_mesh_triangle
                              : picture_draw_triangle)(picture, corners, paints);
    }
}

void mesh_draw_threads(const Mesh *mesh, Picture *picture)
{
    const Lattice *lattice = mesh->lattice;
    const Size stride = choose_stride(
        mesh, picture, picture->style_fills_areas ? FILLED_THREAD_SPACING : THREAD_SPACING);
    /* Where areas are filled, the triangles already show the mesh's border. */
    const bool outlined = !picture->style_fills_areas;
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        for (int node = 0; node < lattice->node_count; node++) {
            if (!lattice_has_spring(lattice, direction, node) ||
                !(is_on_stride(lattice, direction, node, stride) ||
                  (outlined && is_boundary_thread(lattice, direction, node))))
                continue;
            Vec2 a = mesh->positions[node],
                 b = mesh->positions[node + lattice->springs[direction].second_node_offset];
            if (!picture_shows_box(picture, box_around(a, b, 0)) || !clip_segment(mesh, &a, &b))
                continue;
            const float strain = lattice_spring_strain(lattice, direction, node);
            picture_draw_hairline(picture, a, b, picture_value_paint(picture, strain));
        }
    }
}

/* A node is a square of 2x2 pixels where pixels are small enough, and else one pixel. A disc that
 * small would change shape as it moved. */
static void draw_node(Picture *picture, Vec2 position, Paint paint)
{
    const bool has_small_pixels = picture->pixel_size.y < picture->cell_size.y / 3;
    const int side = has_small_pixels ? 2 : 1;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            const Vec2 offset = {(x - (side - 1) / 2.0f) * picture->pixel_size.x,
                                 (y - (side - 1) / 2.0f) * picture->pixel_size.y};
            picture_draw_disc(picture, vec2_add(position, offset), /* radius */ 0, paint);
        }
    }
}

void mesh_draw_nodes(const Mesh *mesh, Picture *picture)
{
    const Lattice *lattice = mesh->lattice;
    const Size size = lattice->size, stride = choose_stride(mesh, picture, NODE_SPACING);
    for (int row = 0; row < size.h; row += stride.h) {
        for (int col = 0; col < size.w; col += stride.w) {
            const int node = row * size.w + col;
            Vec2 position = mesh->positions[node];
            if (lattice->mass_fraction[node] > 0 &&
                picture_shows_box(picture, (Box){position, position}) &&
                clip_segment(mesh, &position, &position))
                draw_node(picture, position,
                          picture_value_paint(picture, lattice_node_strain(lattice, node)));
        }
    }
}

/* Returns the mean position of the nodes. */
Vec2 mesh_centre(const Lattice *lattice)
{
    Vec2 sum = {0, 0};
    for (int node = 0; node < lattice->node_count; node++)
        sum = vec2_add(sum, vec3_array_get_xy(lattice->position, node));
    return vec2_scale(sum, 1.0f / lattice->node_count);
}

/* In this function and the next two, `state` is a mode's state, which begins with its Lattice. */
double mesh_kinetic_energy(const void *state)
{
    return lattice_kinetic_energy(state);
}

double mesh_max_strain(const void *state)
{
    return lattice_max_strain(state);
}

void mesh_emit_strain(const void *state, SampleSink sink)
{
    const Lattice *lattice = state;
    for (int node = 0; node < lattice->node_count; node++)
        if (lattice->mass_fraction[node] > 0)
            sink.put(sink.context, lattice->position.x[node], lattice->position.y[node],
                     lattice_node_strain(lattice, node));
}
