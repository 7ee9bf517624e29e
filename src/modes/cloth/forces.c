/* The cloth mode's external forces: gravity, the table or floor, and the air. All are
 * accelerations, in SI units, and the constants are tuned by eye. The world is 1 m high, with x = 0
 * in its middle and z towards the viewer. A lying cloth is seen from above, on a table at z = 0. A
 * free sheet is a cloth that nothing holds. It is intact until it is cut, torn or pinned.
 *
 * The air's motion is prescribed, not solved. It is a gusty wind, plus eddies: ripples of velocity
 * along z that travel along the cloth. eddy_count of them span the cloth's width, and their speed
 * along z is eddy_strength times the wind's. A noise feature is one unit of the noise's
 * coordinates, about the distance from a peak to a dip. */
#include "state.h"

static const float TABLE_STIFFNESS = 18;          /* 1/s^2: pulls a lying cloth back to z = 0 */
static const float SHAPE_MATCHING_STIFFNESS = 10; /* 1/s^2: flattens a free sheet */
static const float EDGE_STIFFNESS = 60;           /* 1/s^2: pulls a lying cloth back into view */
/* The pull into view begins this many metres inside the world's edge. */
static const float EDGE_MARGIN = 0.03f;
/* Shape matching pulls a free sheet towards a flat copy of itself. If the sheet is partly out of
 * view, that copy is turned towards horizontal by this fraction of its angle. */
static const float LEVELLING_FRACTION = 0.15f;
/* The fraction of its horizontal velocity that a node on the floor keeps in each tick. */
static const float FLOOR_VELOCITY_KEPT = 0.6f;

/* With the relative air velocity w and the normal n, a cloth of 1 kg has the acceleration
 *     |w| * (NORMAL_DRAG * (w . n) n + ISOTROPIC_DRAG * w) */
static const float NORMAL_DRAG = 7, ISOTROPIC_DRAG = 0.7f; /* 1/m */

/* Billowing is the rippling of a lying cloth that is being dragged. */
static const float BILLOW_ACCEL = 0.9f;      /* m/s^2 */
static const float FULL_BILLOW_SPEED = 0.3f; /* m/s of the grabbed node */

/* Fills wind_eddy_z_velocities with the eddies' velocity along z, from -1 to 1, at each node of a
 * row. It is a travelling sine wave whose phase is disturbed by noise. Phases are in cycles.
 * `row_fraction` is 0 at the cloth's bottom and 1 at its top. */
static void compute_row_of_eddies(const Cloth *cloth, double eddies_passed, float row_fraction)
{
    const float slant = 0.5f;              /* cycles from the bottom row to the top */
    const double noise_height_scale = 1.3; /* noise features from the bottom row to the top */
    const double noise_change_rate = 0.1;  /* noise features for each eddy that passes */
    const float noise_gain = 0.9f;         /* cycles for each unit of noise */
    const double noise_speed = 0.5; /* noise features that drift by for each eddy that passes */
    const int width = cloth->lattice.size.w;
    const float cycles_per_col = cloth->spec->eddy_count / (width - 1),
                phase = (float)fmod(eddies_passed, 1);
    for (int col = 0; col < width; col++)
        cloth->wind_eddy_z_velocities[col] = col * cycles_per_col + slant * row_fraction - phase;
    /* This adds noise_gain times the noise to each phase, stepping half a feature for each
     * cycle. */
    random_noise_row(cloth->noise_seed, -noise_speed * eddies_passed,
                     noise_height_scale * row_fraction + noise_change_rate * eddies_passed,
                     cycles_per_col / 2, noise_gain, cloth->wind_eddy_z_velocities, width);
    for (int col = 0; col < width; col++)
        cloth->wind_eddy_z_velocities[col] = sinf(2 * PI_F * cloth->wind_eddy_z_velocities[col]);
}

/* Drag is quadratic in the airspeed. Each term may remove at most half of the airspeed in one tick,
 * so that the cloth never overshoots the air's velocity. */
static Vec3 air_drag(const Cloth *cloth, int node, Vec3 wind, float inv_cloth_mass)
{
    const Vec3 airspeed = vec3_sub(wind, vec3_array_get(cloth->lattice.velocity, node));
    const Vec3 normal = vec3_array_get(cloth->normals, node);
    const float rate = inv_cloth_mass * vec3_length(airspeed),
                max_rate = CLOTH_TICKS_PER_SECOND / 2.0f;
    const float normal_drag = minf(NORMAL_DRAG * rate, max_rate) * vec3_dot(airspeed, normal);
    return vec3_add(vec3_scale(normal, normal_drag),
                    vec3_scale(airspeed, minf(ISOTROPIC_DRAG * rate, max_rate)));
}

/* The strength of billowing follows the speed of recent dragging. */
static void update_billow_strength(Cloth *cloth)
{
    const float rise_seconds = 0.15f, decay_seconds = 1.5f;
    const Lattice *lattice = &cloth->lattice;
    ClothRunState *run = &cloth->run_state;
    const float speed =
        run->grabbed_nodes.count > 0
            ? vec2_length(vec3_array_get_xy(lattice->velocity, run->grabbed_nodes.nodes[0]))
            : 0;
    const float target = saturate(speed / FULL_BILLOW_SPEED);
    run->billow_strength =
        lerp(run->billow_strength, target,
             CLOTH_TICK_SECONDS / (target > run->billow_strength ? rise_seconds : decay_seconds));
}

/* Ripples a lying cloth, as if air had got under it, with two plane waves that cross. */
static void add_billowing(const Cloth *cloth)
{
    const float min_strength = 0.01f;
    const double base_frequency = 1.1; /* rad/s */
    const Lattice *lattice = &cloth->lattice;
    const ClothRunState *run = &cloth->run_state;
    if (run->billow_strength < min_strength)
        return;
    const float phase = (float)fmod(run->ticks * base_frequency / CLOTH_TICKS_PER_SECOND, 2 * PI);
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec3 position = cloth->initial_positions[node];
        /* The wave vectors are in rad/m, and the frequencies are multiples of base_frequency. */
        const float waves = sinf(15 * position.x + 7 * position.y - 5 * phase) +
                            0.7f * sinf(8 * position.x - 11 * position.y - 3 * phase);
        lattice->external_accel.z[node] += BILLOW_ACCEL * run->billow_strength * waves;
    }
}

static void add_wind(const Cloth *cloth)
{
    const float gust_gain = 0.7f;
    const double gust_rate = 0.35; /* noise features a second */
    const double gust_noise_y = 9; /* any fixed y makes the 2D noise a function of time alone */
    /* The eddies move this many widths of the cloth for each metre that the wind blows. */
    const double eddy_widths_per_metre = 0.2;
    const Lattice *lattice = &cloth->lattice;
    const Size size = lattice->size;
    const ClothSpec *spec = cloth->spec;
    const double time = (double)cloth->run_state.ticks / CLOTH_TICKS_PER_SECOND,
                 mean_speed = cloth->params[CLOTH_WIND];
    const float speed =
        (float)mean_speed *
        (1 + gust_gain * random_noise(cloth->noise_seed, gust_rate * time, gust_noise_y));
    const float inv_cloth_mass = (float)(1 / cloth->params[CLOTH_MASS]);
    lattice_compute_normals(lattice, cloth->normals);
    for (int row = 0; row < size.h; row++) {
        if (spec->eddy_strength > 0)
            compute_row_of_eddies(cloth,
                                  eddy_widths_per_metre * mean_speed * spec->eddy_count * time,
                                  (float)row / size.h);
        for (int col = 0; col < size.w; col++) {
            const int node = row * size.w + col;
            Vec3 wind = vec3_scale(spec->wind_direction, speed);
            wind.z += spec->eddy_strength * speed * cloth->wind_eddy_z_velocities[col];
            const Vec3 drag = air_drag(cloth, node, wind, inv_cloth_mass);
            vec3_array_set(lattice->external_accel, node,
                           vec3_add(vec3_array_get(lattice->external_accel, node), drag));
        }
    }
}

/* A node's position in the flat sheet, relative to the sheet's centre at (0, 0.5). `y_sign` is 1,
 * or -1 if the sheet lies face down. */
static Vec2 flat_offset(const Cloth *cloth, int node, float y_sign)
{
    return vec2(cloth->initial_positions[node].x,
                y_sign * (cloth->initial_positions[node].y - 0.5f));
}

/* Returns a vector at the angle that best fits the flat sheet to the nodes, by least squares. A
 * better fit gives a longer vector. */
static Vec2 best_fit_rotation(const Cloth *cloth, float y_sign)
{
    Vec2 sum = {0, 0};
    for (int node = 0; node < cloth->lattice.node_count; node++) {
        const Vec2 position = vec3_array_get_xy(cloth->lattice.position, node),
                   offset = flat_offset(cloth, node, y_sign);
        sum = vec2_add(sum, vec2(vec2_dot(offset, position), vec2_cross(offset, position)));
    }
    return sum;
}

static Vec2 offset_into_view(const Cloth *cloth, int node)
{
    const Vec2 position = vec3_array_get_xy(cloth->lattice.position, node);
    return vec2_sub(box_clamp(box_expand(cloth->world, -EDGE_MARGIN), position), position);
}

static bool is_partly_out_of_view(const Cloth *cloth)
{
    for (int node = 0; node < cloth->lattice.node_count; node++)
        if (!box_contains(cloth->world, vec3_array_get_xy(cloth->lattice.position, node)))
            return true;
    return false;
}

/* Springs alone would leave a free sheet folded or coiled for ever. Shape matching fits a flat
 * sheet to the nodes, and pulls each node weakly towards its place in that sheet. This adds no net
 * force, and no force at all once the sheet is flat and in view. A sheet that is partly out of view
 * is also turned towards horizontal, since it fits the window best that way. */
static void add_shape_matching(const Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    const Vec2 face_up = best_fit_rotation(cloth, 1), face_down = best_fit_rotation(cloth, -1);
    const float y_sign = vec2_length(face_up) >= vec2_length(face_down) ? 1 : -1;
    const Vec2 best = y_sign > 0 ? face_up : face_down;
    const float angle = atan2f(best.y, best.x);
    const float levelling =
        is_partly_out_of_view(cloth) ? LEVELLING_FRACTION * remainderf(angle, PI_F) : 0;
    /* The flat sheet is scaled by rest_length_ratio, the springs' rest length over their initial
     * length. */
    const Vec2 rotation = vec2_polar(lattice->material.rest_length_ratio, angle - levelling);
    const Vec2 centre = mesh_centre(lattice);
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec2 offset = flat_offset(cloth, node, y_sign);
        const Vec2 rotated = {offset.x * rotation.x - offset.y * rotation.y,
                              offset.x * rotation.y + offset.y * rotation.x};
        const Vec2 to_goal =
            vec2_sub(vec2_add(centre, rotated), vec3_array_get_xy(lattice->position, node));
        vec3_array_add_xy(lattice->external_accel, node,
                          vec2_scale(to_goal, SHAPE_MATCHING_STIFFNESS));
    }
}

/* Pushes the cloth back into view, as if the table sloped up beyond the window's edges. In an
 * intact sheet every node gets the mean force, so that a sheet too long for the window is not
 * squeezed. */
static void add_edge_force(const Cloth *cloth, bool is_intact)
{
    const Lattice *lattice = &cloth->lattice;
    Vec2 mean = {0, 0};
    for (int node = 0; is_intact && node < lattice->node_count; node++)
        mean =
            vec2_add(mean, vec2_scale(offset_into_view(cloth, node), 1.0f / lattice->node_count));
    for (int node = 0; node < lattice->node_count; node++)
        vec3_array_add_xy(
            lattice->external_accel, node,
            vec2_scale(is_intact ? mean : offset_into_view(cloth, node), EDGE_STIFFNESS));
}

void cloth_compute_external_accel(const Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    const float gravity = (float)-cloth->params[CLOTH_GRAVITY];
    const float table_stiffness = cloth->spec->kind == CLOTH_ON_TABLE ? TABLE_STIFFNESS : 0;
    for (int node = 0; node < lattice->node_count; node++)
        vec3_array_set(lattice->external_accel, node,
                       (Vec3){0, gravity, -table_stiffness * lattice->position.z[node]});
    const bool is_intact = !cloth_is_altered(cloth);
    if (cloth->spec->is_free_sheet && cloth->run_state.grabbed_nodes.count == 0 && is_intact)
        add_shape_matching(cloth);
    if (cloth->spec->kind == CLOTH_ON_TABLE) {
        add_billowing(cloth);
        add_edge_force(cloth, is_intact);
    }
    if (cloth->params[CLOTH_WIND] > 0)
        add_wind(cloth);
}

void cloth_apply_forces(Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    for (int node = 0; node < lattice->node_count && cloth->params[CLOTH_GRAVITY] > 0; node++) {
        if (lattice->position.y[node] <= lattice->bounds.lo.y) {
            lattice->velocity.x[node] *= FLOOR_VELOCITY_KEPT;
            lattice->velocity.z[node] *= FLOOR_VELOCITY_KEPT;
        }
    }
    if (cloth->spec->kind == CLOTH_ON_TABLE)
        update_billow_strength(cloth);
    cloth_compute_external_accel(cloth);
}
