/* Rasterises the rigid bodies onto the FLIP liquid's grid. Lengths are in cells. The arrays are
 * flat, and face i lies between cells i - cell_offset and i. From the masks `open`, which are 0 at
 * walls and 1 elsewhere, it computes:
 *
 *   uncovered_fraction  for a face, the fraction that no body covers
 *   passable            for a face, 0 if a wall or a body closes it, else 1
 *   accessible          for a cell, 1 if it has a passable face, else 0
 *   rest_density        for a cell, its particle density when full: 1 less what bodies displace
 *   cut cells           for a body, the cells on or next to its surface, where pressure acts */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

/* A face is closed if its aperture, which is its uncovered_fraction, is smaller than this. */
static const float MIN_APERTURE = 0.05f;
/* A cell is a cut cell if its centre is within this many cells of a body's surface. */
static const float CUT_CELL_DISTANCE = 1.1f;
/* A cell with a lower rest density holds too few particles to give a reliable liquid fraction. */
static const float MIN_RELIABLE_DENSITY = 0.6f;
static const float MIN_REST_DENSITY = 1e-3f; /* avoids division by zero */
/* Scanning skips this fraction of the distance to a body, to allow for errors in that distance. */
static const float SKIP_FRACTION = 0.9f;
/* A fixed body seals a gap to a wall of up to this many cells, so that a gate holds water although
 * contacts keep it slightly apart. A moving body must not, or suction would hold it to the floor.
 */
static const float MAX_SEALED_GAP = 1.2f;
/* A sealing material closes a gap of up to this many cells to any solid that faces it. */
static const float MAX_GASKET_GAP = 1.9f;
/* A body that turns faster than this, in radians per second, is rolling, and seals nothing. */
static const float MAX_SEALING_SPIN = 1;
static const float MIN_PARALLEL_COSINE = 0.98f;
enum { MAX_SEALED_SIDES = 16 };
enum { MARGIN_ROWS = 5 }; /* above and below the bodies, for the blur to spread into */

enum { LEFT, RIGHT, LOWER, UPPER, SIDE_COUNT };
static const Vec2 FACE_OFFSETS[SIDE_COUNT] = {{-0.5f, 0}, {0.5f, 0}, {0, -0.5f}, {0, 0.5f}};

typedef struct {
    const FaceSet *set;
    int index;
} Face;

static bool is_right_or_upper(int side)
{
    return side == RIGHT || side == UPPER;
}

/* Returns the face on one side of a cell. A FaceSet holds the arrays for all the vertical faces
 * (u_faces) or all the horizontal ones (v_faces). */
static Face face_of(const FlipSolver *solver, int cell, int side)
{
    const FaceSet *set = side == LEFT || side == RIGHT ? &solver->u_faces : &solver->v_faces;
    return (Face){set, cell + (is_right_or_upper(side) ? set->cell_offset : 0)};
}

static void clear_coverage(const FlipSolver *solver, IndexRange range)
{
    for (int i = range.first; i < range.end; i++)
        solver->u_faces.uncovered_fraction[i] = solver->v_faces.uncovered_fraction[i] = 1;
    if (solver->rest_density != solver->open) /* a tank without bodies has one array for both */
        memcpy(solver->rest_density + range.first, solver->open + range.first,
               (size_t)(range.end - range.first) * sizeof(float));
}

/* Returns the array elements of the rows that the bodies can affect. With no bodies, `first` is
 * past `end`. */
static IndexRange find_body_rows(const Flip *flip)
{
    float lo = INFINITY, hi = -INFINITY;
    for (int i = 0; flip->rigid && i < flip->rigid->body_slots; i++) {
        const RigidBody *body = &flip->rigid->bodies[i];
        lo = body->present ? minf(lo, body->bounds.lo.y) : lo;
        hi = body->present ? maxf(hi, body->bounds.hi.y) : hi;
    }
    const float rows = flip->size.h + 1;
    return (IndexRange){(int)clampf(lo - MARGIN_ROWS, 0, rows) * flip->solver->stride,
                        (int)clampf(hi + MARGIN_ROWS, 0, rows) * flip->solver->stride};
}

/* Returns the fraction of a cell's bilinear (tent) kernel that lies inside a body, for a flat
 * surface at the given signed distance from the cell's centre. */
static float density_displaced(float distance)
{
    const float tail_width = 1 - minf(fabsf(distance), 1);
    return distance > 0 ? tail_width * tail_width / 2 : 1 - tail_width * tail_width / 2;
}

/* A wheel or a ball does not seal, or the air under a car would hold it to the road. */
static bool can_seal(const Rigid *rigid, int body_index)
{
    const RigidBody *body = &rigid->bodies[body_index];
    return body->has_sealing_material && fabsf(body->velocity.angular) < MAX_SEALING_SPIN &&
           !rigid_is_disc(rigid, body_index, &(Vec2){0});
}

/* The sides of one body that seal against other solids. */
typedef struct {
    struct {
        Vec2 normal;
        int solid; /* a body, or RIGID_NONE for anything that is fixed */
    } sides[MAX_SEALED_SIDES];
    int count;
    Vec2 bore_axis; /* the normal of two opposite sides that face the same solid, or zero */
} Seals;

static void add_sealed_side(Seals *seals, Vec2 normal, int solid)
{
    for (int i = 0; i < seals->count; i++) {
        const float cosine = vec2_dot(normal, seals->sides[i].normal);
        if (seals->sides[i].solid != solid || fabsf(cosine) < MIN_PARALLEL_COSINE)
            continue;
        if (cosine < 0)
            seals->bore_axis = normal;
        return;
    }
    if (seals->count < MAX_SEALED_SIDES) {
        seals->sides[seals->count].normal = normal;
        seals->sides[seals->count++].solid = solid;
    }
}

/* Returns whether a point, at this distance from a body, lies in a narrow gap between the body's
 * sealing material and another solid. If so, it adds that side to `seals`. */
static bool find_seal(const Flip *flip, const RigidBody *body, Vec2 point, float distance,
                      Seals *seals)
{
    if (distance > MAX_GASKET_GAP || distance < -0.5f)
        return false;
    const Rigid *rigid = flip->rigid;
    const Vec2 normal = rigid_normal(body, point), surface = vec2_mul_add(point, normal, -distance);
    const Texel inside = rigid_sample_shape(body, vec2_mul_add(surface, normal, -RIGID_TEXEL_SIZE));
    if (!inside.material || !rigid->materials[inside.material].seals)
        return false;
    for (int half = 1; half <= 2; half++) { /* one test could miss a thin wall */
        const Vec2 across = vec2_mul_add(surface, normal, half * MAX_GASKET_GAP / 2);
        const int other = rigid_nearest_body(rigid, across, 0, (int)(body - rigid->bodies));
        if (other == RIGID_NONE && flip_is_path_clear(flip, across, across))
            continue;
        add_sealed_side(seals, normal,
                        other != RIGID_NONE && !rigid->bodies[other].is_fixed ? other : RIGID_NONE);
        return true;
    }
    return false;
}

static float covered_fraction(const Rigid *rigid, const RigidBody *body, Vec2 face_centre,
                              float distance)
{
    if (!body->is_fixed)
        return saturate(0.5f - distance);
    const float to_wall = minf(rigid_wall_cell_distance(rigid, face_centre),
                               -box_distance(box_sized(rigid->size.w, rigid->size.h), face_centre));
    return distance + to_wall < MAX_SEALED_GAP ? 1 : saturate(0.5f - distance);
}

/* Subtracts a body from one cell's rest density, and from the uncovered_fraction of its left and
 * lower faces. Where bodies overlap these go negative, and are clamped later. Returns the cell as a
 * CutCell. `previous` is the result of the last call for this body, and `seals` is NULL if it can
 * make none. */
static CutCell cover_cell(const Flip *flip, const RigidBody *body, int x, int y, float distance,
                          Seals *seals, CutCell previous)
{
    const FlipSolver *solver = flip->solver;
    CutCell cut = {.x = (int16_t)x, .y = (int16_t)y};
    const int cell = cut_cell_index(solver, &cut);
    const bool shares_left_face = previous.x == x - 1 && previous.y == y;
    cut.face_coverage[LEFT] = previous.face_coverage[RIGHT];
    for (int side = shares_left_face ? RIGHT : LEFT; side < SIDE_COUNT; side++) {
        const Face face = face_of(solver, cell, side);
        const Vec2 face_centre = vec2_add(cut_cell_centre(&cut), FACE_OFFSETS[side]);
        float fraction = 1;
        if (distance >= -CUT_CELL_DISTANCE) {
            const float face_distance = rigid_distance(body, face_centre);
            if (seals && find_seal(flip, body, face_centre, face_distance, seals))
                cut.has_seal = true;
            else
                fraction = covered_fraction(flip->rigid, body, face_centre, face_distance);
        }
        cut.face_coverage[side] = fraction * face.set->open[face.index];
    }
    solver->u_faces.uncovered_fraction[cell] -= cut.face_coverage[LEFT];
    solver->v_faces.uncovered_fraction[cell] -= cut.face_coverage[LOWER];
    solver->rest_density[cell] -= density_displaced(distance);
    return cut;
}

/* Rasterises one body, and appends its cut cells to the `count` that exist. Returns the new
 * count. */
static int cover_body(const Flip *flip, int body_index, int count)
{
    FlipSolver *solver = flip->solver;
    RigidBody *body = &flip->rigid->bodies[body_index];
    Seals found = {0};
    Seals *seals = can_seal(flip->rigid, body_index) ? &found : NULL;
    const float reach = seals ? MAX_GASKET_GAP + 0.5f : CUT_CELL_DISTANCE;
    const CellRange cells = cell_range_touching(
        box_sized(flip->size.w, flip->size.h), flip->size,
        box_around(body->bounds.lo, body->bounds.hi, reach - CUT_CELL_DISTANCE / 2));
    CutCell cut = {.y = -1};
    for (int y = cells.y0; y < cells.y1; y++) {
        for (int x = cells.x0; x < cells.x1; x++) {
            const float distance = rigid_distance(body, vec2(x + 0.5f, y + 0.5f));
            if (distance > reach) {
                x += (int)(SKIP_FRACTION * (distance - reach));
            } else if (solver->open[y * solver->stride + x] > 0) {
                cut = cover_cell(flip, body, x, y, distance, seals, cut);
                solver->body_coverage.has_seals |= cut.has_seal;
                if (distance >= -CUT_CELL_DISTANCE && count < solver->body_coverage.capacity)
                    solver->body_coverage.cut_cells[count++] = cut;
            }
        }
    }
    /* A piston in its bore is lubricated. The grip of rubber would jam it at the least tilt. */
    body->lubricated_axis = found.bore_axis;
    return count;
}

/* Computes the force and torque on a body from a unit of pressure in a cut cell. If a face is
 * closed, the fractions of the bodies that cover it are first scaled to sum to 1. */
static void compute_jacobian(const FlipSolver *solver, const RigidBody *body, CutCell *cut)
{
    float *covered = cut->face_coverage;
    for (int side = 0; side < SIDE_COUNT; side++) {
        const Face face = face_of(solver, cut_cell_index(solver, cut), side);
        const float aperture = face.set->uncovered_fraction[face.index];
        if (aperture < MIN_APERTURE)
            covered[side] /= 1 - aperture;
    }
    cut->jacobian =
        twist_from_force(vec2(covered[RIGHT] - covered[LEFT], covered[UPPER] - covered[LOWER]),
                         vec2_sub(cut_cell_centre(cut), body->pose.position));
}

HOT static void close_faces(float *restrict aperture, float *restrict passable, const float *open,
                            IndexRange range)
{
    for (int i = range.first; i < range.end; i++) {
        const float fraction = aperture[i], is_open = open[i];
        passable[i] = fraction < MIN_APERTURE ? 0 : is_open;
        aperture[i] = fraction < MIN_APERTURE ? 0 : fraction;
    }
}

HOT static void mark_accessible(float *restrict accessible, float *restrict rest_density,
                                const FlipSolver *solver, IndexRange range)
{
    const float *u_passable = solver->u_faces.passable, *v_passable = solver->v_faces.passable;
    for (int i = range.first, stride = solver->stride; i < range.end; i++) {
        accessible[i] =
            minf(u_passable[i] + u_passable[i + 1] + v_passable[i] + v_passable[i + stride], 1);
        rest_density[i] = maxf(rest_density[i], 0);
    }
}

/* Recomputes only the rows that the bodies affect now, or affected in the previous step. */
void flip_coverage_update(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    BodyCoverage *coverage = &solver->body_coverage;
    const Rigid *rigid = flip->rigid;
    const IndexRange old = coverage->affected_range,
                     now = coverage->affected_range = find_body_rows(flip);
    const IndexRange changed = {min_int(old.first, now.first), max_int(old.end, now.end)};
    coverage->has_bodies = now.first < now.end;
    coverage->has_seals = false;
    if (changed.first >= changed.end)
        return;
    clear_coverage(solver, changed);
    if (!rigid)
        return;
    coverage->body_slots = rigid->body_slots;
    for (int body_index = 0, count = 0; body_index < rigid->body_slots; body_index++) {
        if (rigid->bodies[body_index].present)
            count = cover_body(flip, body_index, count);
        coverage->cut_cell_ends[body_index] = count;
    }
    for (int body_index = 0; body_index < rigid->body_slots; body_index++) {
        const CutCellRange cells = cut_cells_of_body(coverage, body_index);
        Vec2 disc_centre;
        const bool is_disc =
            cells.first < cells.end && rigid_is_disc(rigid, body_index, &disc_centre);
        for (CutCell *cut = cells.first; cut < cells.end; cut++) {
            compute_jacobian(solver, &rigid->bodies[body_index], cut);
            /* Pressure acts through a disc's centre. The cells' error would keep a ball spinning.
             */
            if (is_disc)
                cut->jacobian = twist_from_force(cut->jacobian.linear, disc_centre);
        }
    }
    close_faces(solver->u_faces.uncovered_fraction, solver->u_faces.passable, solver->u_faces.open,
                changed);
    close_faces(solver->v_faces.uncovered_fraction, solver->v_faces.passable, solver->v_faces.open,
                changed);
    mark_accessible(solver->accessible, solver->rest_density, solver, changed);
}

HOT static void divide_where_accessible(float *restrict quotient, const float *dividend,
                                        const float *divisor, const float *accessible,
                                        IndexRange range)
{
    for (int i = range.first; i < range.end; i++)
        quotient[i] = accessible[i] * dividend[i] / maxf(divisor[i], MIN_REST_DENSITY);
}

/* Divides liquid_fraction by the blurred rest density, so that it is 1 in any full cell. The arrays
 * are not used from active_length on, where there is only air. */
void flip_coverage_correct_fraction(Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    /* Both arrays are free for use as scratch space here. */
    float *density = solver->rhs, *rest_density = solver->second_scratch;
    const IndexRange range = {
        solver->body_coverage.affected_range.first,
        min_int(solver->body_coverage.affected_range.end, solver->active_length)};
    if (range.first >= range.end)
        return;
    memcpy(density + range.first, flip->liquid_fraction.data + range.first,
           (size_t)(range.end - range.first) * sizeof(float));
    flip_blur(solver, rest_density, solver->rest_density, range);
    divide_where_accessible(flip->liquid_fraction.data, density, rest_density, solver->accessible,
                            range);
    /* Where a body leaves little space in a cell, average with the neighbouring cells. */
    const CutCellRange cells = all_cut_cells(&solver->body_coverage);
    for (const CutCell *cut = cells.first; cut < cells.end; cut++) {
        const int cell = cut_cell_index(solver, cut);
        if (cell + solver->stride >= solver->active_length ||
            rest_density[cell] >= MIN_RELIABLE_DENSITY || solver->accessible[cell] == 0)
            continue;
        float density_sum = density[cell], rest_density_sum = rest_density[cell];
        for (int side = 0; side < SIDE_COUNT; side++) {
            const Face face = face_of(solver, cell, side);
            const int neighbour =
                is_right_or_upper(side) ? face.index : cell - face.set->cell_offset;
            const float weight =
                face.set->passable[face.index] * (1 - rest_density[cell] / MIN_RELIABLE_DENSITY);
            density_sum += weight * density[neighbour];
            rest_density_sum += weight * rest_density[neighbour];
        }
        flip->liquid_fraction.data[cell] = density_sum / maxf(rest_density_sum, MIN_REST_DENSITY);
    }
}
