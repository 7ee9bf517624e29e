/* Draws a lattice's nodes with their numbers, and writes out the rule of physics/lattice.c for one
 * of them. The rule gives forces in mN, springs' lengths in mm and masses in g, so that its numbers
 * are short. */
#include "slosh/kit/mesh_cells.h"

#include "slosh/base/text.h"
#include "slosh/kit/cell_view.h"

enum { MAX_NODE_SPRINGS = 2 * SPRING_DIRECTIONS, MAX_STRUCTURAL_SPRINGS = 6 };
enum { FORCE_DECIMALS = 2, LENGTH_DECIMALS = 3, COSINE_DECIMALS = 4, ACCEL_DECIMALS = 3 };
enum { WEAK_SPRING_FORCE_DECIMALS = 4 };
static const float MAX_WEAK_STIFFNESS = 0.1f; /* N/m */
enum { VELOCITY_DECIMALS = 4, POSITION_DECIMALS = 5, MIN_NODE_DECIMALS = 3, NODE_WHOLE_COLS = 2 };
enum { SPRING_COLOR = 0x585858 };
static const double MILLI_PER_UNIT = 1000;
/* The distances between nodes, in columns of text, from which springs and labels are drawn. */
static const float MIN_COLS_FOR_SPRINGS = 2.4f, MIN_COLS_FOR_LABELS = 4;
static const float TEXT_SPACINGS =
    0.9f; /* the width of a number, so that squeezed nodes have room */
static const float ARROW_SPACINGS = 0.85f; /* the length of the largest force's arrow */

static const char *const SPRING_NAMES[MAX_STRUCTURAL_SPRINGS] = {"F1", "F2", "F3",
                                                                 "F4", "F5", "F6"};
static const struct {
    const char *name, *next_name, *label;
    Vec3 direction;
} AXES[] = {{"y", "y'", "along y", {0, 1, 0}},
            {"x", "x'", "along x", {1, 0, 0}},
            {"z", "z'", "along z", {0, 0, 1}}};

typedef struct {
    int neighbour;
    SpringConstants constants;
    Vec3 edge;  /* to the neighbour, between the positions at which the solver takes forces */
    Vec3 force; /* by Hooke's law */
} NodeSpring;

/* The forces on a node in the next substep, in N. The structural springs come first. */
typedef struct {
    int node;
    NodeSpring springs[MAX_NODE_SPRINGS];
    int spring_count, structural_count;
    Vec3 shear, bending, pressure, total;
    float mass;
    Vec3 spring_total; /* of all the springs, with shear and bending */
} NodeForces;

static int nearest_node(const Mesh *mesh, Vec2 point)
{
    int nearest = 0;
    for (int node = 1; node < mesh->lattice->node_count; node++)
        if (mesh->lattice->mass_fraction[node] > 0 &&
            vec2_distance(mesh->positions[node], point) <
                vec2_distance(mesh->positions[nearest], point))
            nearest = node;
    return nearest;
}

/* `sign` is 1 for the spring that starts at the node, and -1 for the one that ends there. The
 * solver's tension includes the bending force, which is whatever Hooke's law leaves. */
static void add_spring(NodeForces *forces, const MeshStep *step, SpringDirection direction,
                       int sign)
{
    const Lattice *lattice = &step->after;
    const int offset = sign * lattice->springs[direction].second_node_offset,
              first_node = min_int(forces->node, forces->node + offset);
    if (!lattice_has_spring(lattice, direction, first_node))
        return;
    NodeSpring *spring = &forces->springs[forces->spring_count++];
    spring->neighbour = forces->node + offset;
    spring->constants = lattice_spring_constants(lattice, direction, step->plan.stiffness_scale);
    spring->edge = vec3_array_edge(lattice->predicted_position, forces->node, offset);
    const float length = vec3_length(spring->edge);
    spring->force =
        vec3_scale(spring->edge, length > 0 ? spring->constants.stiffness *
                                                  (1 - spring->constants.rest_length / length)
                                            : 0);
    const Vec3 tension =
        vec3_scale(vec3_array_get(lattice->springs[direction].tension, first_node), sign);
    forces->spring_total = vec3_add(forces->spring_total, tension);
    if ((int)direction < lattice->structural_direction_count) {
        forces->structural_count++;
        forces->bending = vec3_add(forces->bending, vec3_sub(tension, spring->force));
    } else {
        forces->shear = vec3_add(forces->shear, tension);
    }
}

static NodeForces find_forces(const MeshStep *step, Vec2 point)
{
    const Lattice *lattice = &step->after;
    const int node = nearest_node(&step->mesh, point);
    const Vec3 total = vec3_array_get(lattice->force, node);
    NodeForces forces = {node, .total = total,
                         .mass = lattice->material.node_mass * lattice->mass_fraction[node]};
    for (int direction = 0; direction < SPRING_DIRECTIONS; direction++)
        for (int sign = -1; sign <= 1; sign += 2)
            add_spring(&forces, step, direction, sign);
    forces.pressure = vec3_sub(total, forces.spring_total);
    return forces;
}

/* The inspected node's own springs are left out, since the arrows of their forces lie along them.
 */
static void draw_springs(const Mesh *mesh, Picture *picture, int inspected_node)
{
    const Lattice *lattice = mesh->lattice;
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const int offset = lattice->springs[direction].second_node_offset;
        for (int node = 0; node < lattice->node_count; node++) {
            if (!lattice_has_spring(lattice, direction, node) || node == inspected_node ||
                node + offset == inspected_node)
                continue;
            const Vec2 a = mesh->positions[node], b = mesh->positions[node + offset];
            if (picture_shows_box(picture, box_around(a, b, 0)))
                picture_draw_plot_line(picture, a, b, paint_hex(SPRING_COLOR));
        }
    }
}

/* A node's coordinate is written below and to the right of it, and its velocity under that. */
static void draw_node(const Mesh *mesh, Picture *picture, int node, int decimals)
{
    const Lattice *lattice = mesh->lattice;
    const Vec3 axis = AXES[picture->inspection.component].direction;
    const Paint paint = picture_value_paint(picture, lattice_node_strain(lattice, node));
    const float row = picture->cell_size.y;
    const Vec2 at = mesh->positions[node];
    if (mesh->node_spacing.x < MIN_COLS_FOR_SPRINGS * picture->cell_size.x) {
        picture_draw_plot_dot(picture, at, /* radius */ 0, paint);
        return;
    }
    picture_draw_char(picture, at, picture->allows_unicode ? U'•' : 'o', paint);
    const float text_x =
        at.x + ((NODE_WHOLE_COLS + 1 + decimals) / 2.0f + 1) * picture->cell_size.x;
    if (decimals >= MIN_NODE_DECIMALS && mesh->node_spacing.y >= 2 * row)
        cell_view_write_number(picture, vec2(text_x, at.y - row),
                               vec3_dot(vec3_array_get(lattice->position, node), axis), decimals,
                               (Paint){0});
    if (decimals >= MIN_NODE_DECIMALS && mesh->node_spacing.y >= 4 * row)
        cell_view_write_number(picture, vec2(text_x, at.y - 2 * row),
                               vec3_dot(vec3_array_get(lattice->velocity, node), axis),
                               min_int(decimals, VELOCITY_DECIMALS), (Paint){0});
}

static ForceArrow make_arrow(const MeshStep *step, int node, Vec3 force, Rgb color)
{
    const Vec2 in_plane = vec2_mul_add(vec2_scale(step->axes[0], force.x), step->axes[1], force.y);
    return (ForceArrow){step->mesh.positions[node], vec2_mul_add(in_plane, step->axes[2], force.z),
                        color};
}

static void draw_forces(const MeshStep *step, Picture *picture, const NodeForces *forces)
{
    const int node = forces->node;
    const Vec3 external =
        vec3_scale(vec3_array_get(step->after.external_accel, node), forces->mass);
    ForceArrow arrows[MAX_NODE_SPRINGS + 4];
    int count = 0;
    for (int i = 0; i < forces->structural_count; i++)
        arrows[count++] = make_arrow(step, node, forces->springs[i].force, INTERNAL_FORCE_COLOR);
    arrows[count++] =
        make_arrow(step, node, vec3_add(forces->shear, forces->bending), MINOR_FORCE_COLOR);
    if (step->has_pressure)
        arrows[count++] = make_arrow(step, node, forces->pressure, PRESSURE_FORCE_COLOR);
    arrows[count++] = make_arrow(step, node, external, EXTERNAL_FORCE_COLOR);
    const Vec2 spacing = step->mesh.node_spacing;
    cell_view_draw_forces(picture, arrows, count, ARROW_SPACINGS * minf(spacing.x, spacing.y));
}

static void mark_neighbours(const Mesh *mesh, Picture *picture, const NodeForces *forces)
{
    const bool has_labels = mesh->node_spacing.x >= MIN_COLS_FOR_LABELS * picture->cell_size.x;
    for (int i = forces->spring_count - 1; i >= 0; i--)
        picture_draw_label(picture, mesh->positions[forces->springs[i].neighbour],
                           i >= forces->structural_count ? "x"
                           : has_labels                  ? SPRING_NAMES[i]
                                                         : "o",
                           paint_hex(INTERNAL_FORCE_COLOR));
    picture_draw_label(picture, mesh->positions[forces->node], picture->allows_unicode ? "●" : "@",
                       paint_hex(INSPECTED_COLOR));
}

static void draw_step(const MeshStep *step, Picture *picture)
{
    const Mesh *mesh = &step->mesh;
    const NodeForces forces = find_forces(step, picture->inspection.point);
    const int decimals = cell_view_fitting_decimals(picture, TEXT_SPACINGS * mesh->node_spacing.x,
                                                    NODE_WHOLE_COLS, POSITION_DECIMALS);
    mesh_set_color_scale(mesh, picture, /* color_map */ NULL);
    if (mesh->node_spacing.x >= MIN_COLS_FOR_SPRINGS * picture->cell_size.x)
        draw_springs(mesh, picture, forces.node);
    for (int node = 0; node < mesh->lattice->node_count; node++)
        if (mesh->lattice->mass_fraction[node] > 0 &&
            picture_shows_box(picture, box_around(mesh->positions[node], mesh->positions[node],
                                                  picture->cell_size.y)))
            draw_node(mesh, picture, node, decimals);
    draw_forces(step, picture, &forces);
    mark_neighbours(mesh, picture, &forces);
}

static void add_force_term(UpdateRule *rule, char *formula, const char *name, Vec3 force, Vec3 axis)
{
    rule_set(rule, name, MILLI_PER_UNIT * vec3_dot(force, axis), FORCE_DECIMALS);
    text_append(formula, sizeof rule->equations->formula, "%s%s", *formula ? " + " : "", name);
}

static void add_force_equations(UpdateRule *rule, const MeshStep *step, const NodeForces *forces,
                                Vec3 axis)
{
    const LatticeMaterial *material = &step->after.material;
    char sum[sizeof rule->equations->formula] = "";
    for (int i = 0; i < forces->structural_count; i++) {
        const NodeSpring *spring = &forces->springs[i];
        const float length = vec3_length(spring->edge);
        rule_set(rule, "k", spring->constants.stiffness, RULE_ANY_SIZE);
        rule_set(rule, "L", MILLI_PER_UNIT * length, LENGTH_DECIMALS);
        rule_set(rule, "L0", MILLI_PER_UNIT * spring->constants.rest_length, LENGTH_DECIMALS);
        rule_set(rule, "cos", length > 0 ? vec3_dot(spring->edge, axis) / length : 0,
                 COSINE_DECIMALS);
        rule_add(rule, SPRING_NAMES[i], "k*(L - L0)*cos",
                 MILLI_PER_UNIT * vec3_dot(spring->force, axis),
                 spring->constants.stiffness > MAX_WEAK_STIFFNESS ? FORCE_DECIMALS
                                                                  : WEAK_SPRING_FORCE_DECIMALS)
            ->color = INTERNAL_FORCE_COLOR;
        add_force_term(rule, sum, SPRING_NAMES[i], spring->force, axis);
    }
    if (forces->spring_count > forces->structural_count && material->shear_stiffness_ratio > 0)
        add_force_term(rule, sum, "shear", forces->shear, axis);
    if (material->bend_stiffness > 0)
        add_force_term(rule, sum, "bend", forces->bending, axis);
    if (step->has_pressure)
        add_force_term(rule, sum, "pressure", forces->pressure, axis);
    rule_set_color(rule, "shear", MINOR_FORCE_COLOR);
    rule_set_color(rule, "bend", MINOR_FORCE_COLOR);
    rule_set_color(rule, "pressure", PRESSURE_FORCE_COLOR);
    rule_add(rule, "F", *sum ? sum : "0", MILLI_PER_UNIT * vec3_dot(forces->total, axis),
             FORCE_DECIMALS);
}

/* If the solver's result is not the formula's, a constraint has acted, and a term shows by how
 * much. Returns whether it has. */
static bool add_constrained(UpdateRule *rule, const char *name, const char *formula,
                            float by_formula, float result, int decimals)
{
    const float relative_rounding = 4e-7f;
    const bool is_constrained =
        fabsf(result - by_formula) > powf(10, -decimals) / 4 + relative_rounding * fabsf(result);
    char text[sizeof rule->equations->formula] = "";
    text_append(text, sizeof text, "%s%s", formula, is_constrained ? " + fix" : "");
    rule_set(rule, "fix", result - by_formula, decimals);
    rule_add(rule, name, text, result, decimals);
    return is_constrained;
}

static void describe_step(const MeshStep *step, Inspection inspection, UpdateRule *rule)
{
    const Lattice *before = step->mesh.lattice, *after = &step->after;
    const NodeForces forces = find_forces(step, inspection.point);
    const int node = forces.node;
    const Vec3 axis = AXES[inspection.component].direction;
    const char *coordinate = AXES[inspection.component].name;
    const float dt = step->plan.dt, keep = expf(-after->material.damping_rate * dt),
                accel = vec3_dot(vec3_array_get(after->external_accel, node), axis),
                position = vec3_dot(vec3_array_get(before->position, node), axis),
                velocity = vec3_dot(vec3_array_get(before->velocity, node), axis),
                next_position = vec3_dot(vec3_array_get(after->position, node), axis),
                next_velocity = vec3_dot(vec3_array_get(after->velocity, node), axis);
    const bool is_held = vec3_dot(vec3_array_get(before->inv_mass, node), axis) == 0;
    text_append(rule->title, sizeof rule->title, "node %d,%d", node % before->size.w,
                node / before->size.w);
    rule->component_name = AXES[inspection.component].label;
    add_force_equations(rule, step, &forces, axis);
    rule_set(rule, coordinate, position, POSITION_DECIMALS);
    rule_set(rule, "v", velocity, VELOCITY_DECIMALS);
    rule_set(rule, "keep", keep, POSITION_DECIMALS);
    rule_set(rule, "m", MILLI_PER_UNIT * forces.mass, RULE_ANY_SIZE);
    rule_set(rule, "a", accel, ACCEL_DECIMALS);
    rule_set_color(rule, "a", EXTERNAL_FORCE_COLOR);
    rule_set(rule, "dt", dt, RULE_ANY_SIZE);
    const float free_velocity =
        velocity * keep + (vec3_dot(forces.total, axis) / forces.mass + accel) * dt;
    bool is_constrained =
        add_constrained(rule, "v'", is_held ? "v" : "v*keep + (F/m + a)*dt",
                        is_held ? velocity : free_velocity, next_velocity, VELOCITY_DECIMALS);
    char formula[16] = "";
    text_append(formula, sizeof formula, "%s + v'*dt", coordinate);
    is_constrained |=
        add_constrained(rule, AXES[inspection.component].next_name, formula,
                        position + next_velocity * dt, next_position, POSITION_DECIMALS);
    text_append(
        rule->note, sizeof rule->note, "%s",
        is_constrained ? "fix is from a wall, the speed limit, or a cell that would be crushed"
        : is_held      ? "the node is held on this axis, so forces do not move it"
                  : "F in mN, L in mm, m in g; a is gravity and other outside forces, in m/s^2");
}

void mesh_cells_draw(SubstepTrial *try_substep, const void *state, Picture *picture)
{
    Arena arena = {0};
    MeshStep step;
    if (try_substep(state, &arena, &step))
        draw_step(&step, picture);
    arena_free(&arena);
}

void mesh_cells_describe(SubstepTrial *try_substep, const void *state, Inspection inspection,
                         UpdateRule *rule)
{
    Arena arena = {0};
    MeshStep step;
    if (try_substep(state, &arena, &step))
        describe_step(&step, inspection, rule);
    arena_free(&arena);
}
