/* The cloth mode's views: lit fabric, its threads (the structural springs) and its nodes. Lengths
 * are in metres, with z towards the viewer. A lying cloth is seen from above, on a table, and a
 * chain is a pendulum of a few bobs. A cell is a square of four nodes, and has the index of its
 * lower left node. */
#include "state.h"

enum { DEPTH_BUCKETS = 256 };

static const float MAX_SORTED_DEPTH = 0.8f; /* the buckets cover z from minus this to plus this */
static const Vec3 LIGHT_DIRECTION = {-0.62f, 0.35f, 0.70f}; /* a unit vector towards the light */
static const Vec2 LIGHT_CENTRE = {-0.2f, 0.65f}; /* where a lying cloth is lit most brightly */
static const float LYING_CONTRAST = 1.45f; /* factor on the shading of a lying cloth's folds */
/* The view `mesh` dims the fabric by this factor, so that the threads stand out. */
static const float BRIGHTNESS_BEHIND_THREADS = 0.8f;
/* In a theme's colours, a darker fold would look like a hole. */
static const float MIN_THEME_TONE = 0.1f;

/* clang-format off */
/* Each stop is a tone from 0 to 255, and a colour: 0xRRGGBB in `rgb`, and a terminal's colour index
 * in the others. A palette has the cloth's main colour up to 150 (CLOTH_MAIN_TONES), and the gold
 * accent of its pattern from 156 (CLOTH_ACCENT_TONES). */
#define GOLD_RGB {156, 0x905000}, {195, 0xe09810}, {230, 0xffd040}, {255, 0xffec58}
#define GOLD_XTERM256 {156, 130}, {184, 172}, {208, 214}, {232, 220}, {255, 227}
#define GOLD_ANSI16 {156, 3}, {190, 3}, {225, 11}, {255, 11}

static const Palette velvet_palette = {
    "velvet",
    .rgb = {{0, 0x380008}, {70, 0xa00820}, {118, 0xf02030}, {150, 0xff7868}, GOLD_RGB},
    .xterm256 = {{0, 52}, {10, 52}, {38, 88}, {64, 124}, {92, 160}, {122, 196}, {150, 203},
                 GOLD_XTERM256},
    .ansi16 = {{0, 0}, {75, 1}, {120, 9}, {130, 9}, {150, 15}, GOLD_ANSI16},
};

const Palette cloth_satin_palette = {
    "satin",
    .rgb = {{0, 0x003038}, {55, 0x007880}, {105, 0x00c8c0}, {150, 0xb0fff0}, GOLD_RGB},
    .xterm256 = {{0, 23}, {36, 23}, {68, 30}, {94, 37}, {116, 44}, {134, 51}, {150, 159},
                 GOLD_XTERM256},
    .ansi16 = {{0, 0}, {75, 6}, {120, 14}, {130, 14}, {150, 15}, GOLD_ANSI16},
};

const Palette cloth_bunting_palette = {
    "bunting",
    .rgb = {{0, 0x002858}, {60, 0x0058b8}, {110, 0x1090f8}, {150, 0x80d0ff}, GOLD_RGB},
    .xterm256 = {{0, 24}, {16, 24}, {44, 25}, {68, 26}, {90, 32}, {108, 33}, {128, 39}, {150, 81},
                 GOLD_XTERM256},
    .ansi16 = {{0, 0}, {75, 4}, {120, 12}, {130, 12}, {150, 15}, GOLD_ANSI16},
};

const Palette cloth_emerald_palette = {
    "emerald",
    .rgb = {{0, 0x003018}, {55, 0x007838}, {105, 0x10c060}, {150, 0xa0ffb8}, GOLD_RGB},
    .xterm256 = {{0, 22}, {24, 22}, {56, 28}, {88, 34}, {114, 41}, {134, 84}, {150, 157},
                 GOLD_XTERM256},
    .ansi16 = {{0, 0}, {75, 2}, {120, 10}, {130, 10}, {150, 15}, GOLD_ANSI16},
};

const Palette cloth_orchid_palette = {
    "orchid",
    .rgb = {{0, 0x1820a0}, {45, 0x6828f0}, {90, 0xd828e0}, {125, 0xff4890}, {150, 0xffa0b0},
            GOLD_RGB},
    .xterm256 = {{0, 19}, {24, 56}, {48, 93}, {72, 129}, {96, 200}, {124, 205}, {150, 217},
                 GOLD_XTERM256},
    .ansi16 = {{0, 4}, {60, 5}, {120, 13}, {150, 13}, GOLD_ANSI16},
};
/* clang-format on */

static const Paint METAL_PAINT = {.r = 0.75f, .g = 0.75f, .b = 0.75f, .alpha = 1, .density = 1};

/* Returns two-sided diffuse lighting, from 0 to 1. A lying cloth has only shallow folds, so its
 * shading is exaggerated, and dims with the distance from LIGHT_CENTRE. */
static float node_brightness(const Cloth *cloth, int node)
{
    const float centre_boost = 0.1f;
    const float falloff = 0.4f; /* for each metre */
    const float ambient = 0.2f;
    const float diffuse_gain = 0.8f;
    /* The two weights make a curve that darkens the middle tones. */
    const float linear_weight = 0.45f, square_weight = 0.55f;
    const Vec3 normal = vec3_array_get(cloth->normals, node);
    float diffuse = vec3_dot(normal, LIGHT_DIRECTION) * (normal.z < 0 ? -1 : 1);
    if (cloth->spec->kind == CLOTH_ON_TABLE) {
        const float distance = vec2_distance(cloth->projected_positions[node], LIGHT_CENTRE);
        /* LIGHT_DIRECTION.z is the diffuse light on a flat cloth. */
        diffuse = LIGHT_DIRECTION.z + LYING_CONTRAST * (diffuse - LIGHT_DIRECTION.z) +
                  centre_boost - falloff * distance;
    }
    const float lit = saturate(ambient + diffuse_gain * diffuse);
    return lit * (linear_weight + square_weight * lit);
}

/* Projects and lights the nodes, and describes them as a Mesh. */
static Mesh build_mesh(const Cloth *cloth)
{
    const Mesh mesh = cloth_project_mesh(cloth);
    lattice_compute_normals(&cloth->lattice, cloth->normals);
    for (int node = 0; node < cloth->lattice.node_count; node++)
        cloth->node_brightness[node] = node_brightness(cloth, node);
    return mesh;
}

static double strain_at(const void *state, Vec2 point)
{
    const Mesh mesh = build_mesh(state);
    return mesh_strain_at(&mesh, point);
}

/* Draws the pins, the blade of the cutting tool, and a dot on the node that the pointer holds. */
static void draw_pins_and_tools(const Cloth *cloth, Picture *picture)
{
    /* A pin that has moved less than this distance is still on its rail or pole. */
    const float rod_tolerance = 0.02f;
    const float pin_radius = 0.02f, blade_radius = 0.006f;
    for (int node = 0; node < cloth->lattice.node_count; node++) {
        const Vec2 point = cloth_project_node(cloth, node);
        /* A pin that still holds the cloth to its rail or pole is not drawn. */
        const bool is_on_rod =
            cloth->spec->kind == CLOTH_HANGING && cloth->initially_pinned[node] &&
            vec2_distance(point, cloth_project(cloth->initial_positions[node])) < rod_tolerance;
        if (cloth->pinned[node] && !is_on_rod)
            picture_draw_disc(picture, point, pin_radius, METAL_PAINT);
    }
    if (cloth->run_state.cut_blade.is_visible)
        picture_draw_capsule(picture, cloth->run_state.cut_blade.tail,
                             cloth->run_state.cut_blade.tip, blade_radius, METAL_PAINT);
    if (cloth->run_state.grabbed_nodes.count > 0)
        picture_draw_disc(picture,
                          cloth_project_node(cloth, cloth->run_state.grabbed_nodes.nodes[0]),
                          pin_radius, METAL_PAINT);
}

typedef struct {
    const Cloth *cloth;
    float brightness_scale;
} FabricShaderContext;

static void shade_fabric(const void *context, const Picture *picture, MeshTriangle triangle,
                         Paint paints[3])
{
    const FabricShaderContext *fabric = context;
    const Cloth *cloth = fabric->cloth;
    ToneRange tones =
        cloth->triangle_has_accent[triangle.index] ? CLOTH_ACCENT_TONES : CLOTH_MAIN_TONES;
    if (picture_uses_theme_colors(picture))
        tones.dark = maxf(tones.dark, MIN_THEME_TONE);
    for (int i = 0; i < 3; i++)
        paints[i] = picture_palette_paint(
            picture, lerp(tones.dark, tones.bright,
                          fabric->brightness_scale * cloth->node_brightness[triangle.nodes[i]]));
}

/* Draws the cells from back to front (the painter's algorithm), with a bucket sort by depth. */
static void draw_fabric(const Cloth *cloth, Mesh mesh, Picture *picture, float brightness_scale)
{
    const Lattice *lattice = &cloth->lattice;
    const int width = lattice->size.w;
    /* Telling the picture where the edges are lets it draw the rest more cheaply. That needs a
     * scratch array, and next_in_depth_bucket is not yet in use. */
    if (picture->style_fills_areas)
        mesh_declare_edges(&mesh, picture, cloth->triangle_has_accent, cloth->next_in_depth_bucket);
    int bucket_heads[DEPTH_BUCKETS];
    for (int bucket = 0; bucket < DEPTH_BUCKETS; bucket++)
        bucket_heads[bucket] = -1; /* an empty list */
    for (int cell = 0; cell < lattice->node_count - width; cell++) {
        const float depth = (lattice->position.z[cell + 1] + lattice->position.z[cell + width]) / 2;
        const int bucket =
            (int)(saturate(0.5f + depth / (2 * MAX_SORTED_DEPTH)) * (DEPTH_BUCKETS - 1));
        cloth->next_in_depth_bucket[cell] = bucket_heads[bucket];
        bucket_heads[bucket] = cell;
    }
    for (int bucket = 0; bucket < DEPTH_BUCKETS; bucket++)
        for (int cell = bucket_heads[bucket]; cell >= 0; cell = cloth->next_in_depth_bucket[cell])
            mesh_draw_cell(&mesh, picture, cell, shade_fabric,
                           &(FabricShaderContext){cloth, brightness_scale});
}

/* A thread is pale at rest and darker when slack. It turns gold and then white as it is stretched.
 * `fraction` is a position on the colour scale, where zero strain lies at MESH_ZERO_STRAIN_TONE.
 * `strain` is rescaled here, so that it is 1 at the top of that scale. */
static Paint thread_color_map(const Picture *picture, float fraction)
{
    const float slack_darkening = 0.6f;
    const float gold_tone = 0.9f;
    const float pale_strain = 0.1f; /* where it begins to turn gold */
    const float gold_strain = 0.6f;
    const float strain = (fraction - MESH_ZERO_STRAIN_TONE) / (1 - MESH_ZERO_STRAIN_TONE);
    const Paint rest =
        picture_palette_paint(picture, CLOTH_MAIN_TONES.bright + slack_darkening * minf(strain, 0));
    const Paint gold = picture_palette_paint(picture, gold_tone);
    Paint paint = strain < gold_strain
                      ? paint_mix(rest, gold, smoothstep(pale_strain, gold_strain, strain))
                      : paint_mix(gold, paint_hex(0xffffff), smoothstep(gold_strain, 1, strain));
    paint.density = 1;
    return paint;
}

/* Draws the scene's rail, pole or beam, which lies behind the cloth, and returns the cloth's
 * mesh. */
static Mesh begin_view(const Cloth *cloth, Picture *picture)
{
    if (cloth->scene->draw)
        cloth->scene->draw(cloth, picture);
    return build_mesh(cloth);
}

static void draw_mesh(const void *state, Picture *picture)
{
    const Cloth *cloth = state;
    const Mesh mesh = begin_view(cloth, picture);
    mesh_set_color_scale(&mesh, picture, thread_color_map);
    if (cloth->spec->kind == CLOTH_PENDULUM_CHAIN) {
        /* The springs are drawn as coils that are coloured by strain. */
        cloth_draw_chain(cloth, picture, CHAIN_STRAIN_COILS);
    } else {
        /* A glyph style that cannot fill areas with colour may have a background glow instead: a
         * second picture, which dimly colours the cells behind the characters. */
        if (picture->style_fills_areas)
            draw_fabric(cloth, mesh, picture, BRIGHTNESS_BEHIND_THREADS);
        else if (picture->background_glow)
            draw_fabric(cloth, mesh, picture->background_glow, BRIGHTNESS_BEHIND_THREADS / 2);
        /* On a slow link, threads over filled fabric are left out, so that the folds get all the
         * bytes. */
        if (!picture->style_fills_areas || !picture->slow_link)
            mesh_draw_threads(&mesh, picture);
    }
    draw_pins_and_tools(cloth, picture);
}

static void draw_nodes(const void *state, Picture *picture)
{
    const Cloth *cloth = state;
    const Mesh mesh = begin_view(cloth, picture);
    mesh_set_color_scale(&mesh, picture, /* color_map */ NULL); /* uses the view's palette */
    if (cloth->spec->kind == CLOTH_PENDULUM_CHAIN)
        cloth_draw_chain(cloth, picture, CHAIN_BOBS_ONLY);
    else
        mesh_draw_nodes(&mesh, picture);
    draw_pins_and_tools(cloth, picture);
}

static void draw_filled(const void *state, Picture *picture)
{
    const Cloth *cloth = state;
    const Mesh mesh = begin_view(cloth, picture);
    if (cloth->spec->kind == CLOTH_PENDULUM_CHAIN)
        cloth_draw_chain(cloth, picture, CHAIN_STEEL_COILS);
    else
        draw_fabric(cloth, mesh, picture, 1);
    draw_pins_and_tools(cloth, picture);
}

static void draw_cells(const void *state, Picture *picture)
{
    begin_view(state, picture);
    draw_pins_and_tools(state, picture);
    cloth_draw_cells(state, picture);
}

/* Each row starts with a name, a help text, a glyph style, a default palette and a draw function.
 * value_at gives the quantity that the view shows at a point. */
const View cloth_views[] = {
    {"mesh", "lit fabric, with threads coloured by strain", STYLE_FINE, &velvet_palette, draw_mesh,
     .uses_scene_palette = true, .value_at = strain_at},
    {"nodes", "the masses alone", STYLE_BRAILLE, &mesh_palette, draw_nodes, .value_at = strain_at},
    {"filled", "lit fabric", STYLE_FINE, &velvet_palette, draw_filled, .uses_scene_palette = true},
    {"cells", "the solver's nodes and its rule; zoom in for numbers", STYLE_BRAILLE, &mesh_palette,
     draw_cells, .value_at = strain_at, .inspector = &cloth_inspector},
};
