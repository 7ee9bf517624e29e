/* The user's artwork in the fire mode. A file or a finished pipe burns for ever. Lines from an open
 * pipe scroll up the window, and burn away after time to read them. The world is 1 high.
 *
 * A letter here is a character that is shown as itself, in one terminal cell. Flames are dimmed
 * near letters, so that they can be read. The hearth is a source of heat along the whole bottom
 * edge. The placement says where and in what form the artwork is shown, and the scroller holds the
 * lines from an open pipe. */
#include "state.h"

static const float LETTER_BURN_SECONDS = 1.6f;  /* for a letter from an open pipe */
static const float PIPE_HEARTH_STRENGTH = 0.3f; /* from 0 to 1, when the scene is an open pipe */
static const float DIMMING_NEAR_TEXT = 0.1f;    /* factor on the heat drawn near a letter */
static const Rgb DEFAULT_TEXT_COLOR = 0xe4e4e4;

static Vec2 letter_centre(const Fire *fire, int col, int row)
{
    const Artwork *artwork = fire->placement.artwork;
    return cell_centre(fire->placement.bounds, (Size){artwork->cols, artwork->rows}, col, row);
}

/* Sets near_letter_mask, which has an entry for each terminal cell, at `centre`, on either side of
 * it, and in the three cells below those. */
static void mark_near_letter(Fire *fire, Vec2 centre)
{
    const Grid near_letter = fire->near_letter_mask;
    const Vec2 world_fraction = box_fraction(fire->scene_map.world, centre);
    const int x = (int)(world_fraction.x * near_letter.w),
              y = (int)(world_fraction.y * near_letter.h);
    for (int col = max_int(x - 1, 0); col <= min_int(x + 1, near_letter.w - 1); col++)
        grid_row(near_letter, y)[col] = grid_row(near_letter, max_int(y - 1, 0))[col] = 1;
}

static void init_scroller(Fire *fire, const Setup *setup)
{
    fire->scroller = scroller_create(setup, fire->scene_map.world);
    fire->placement = placement_create_letters(&fire->scroller.text, fire->scroller.bounds);
    fire->near_letter_mask = grid_create(setup->arena, setup->window.cells);
    fire->has_hearth = true;
    for (int x = 0; x < fire->heat_sources.w; x++)
        fire_hearth_strengths(fire)[x] = PIPE_HEARTH_STRENGTH;
}

void fire_init_artwork(void *state, const Setup *setup)
{
    Fire *fire = state;
    const Artwork *artwork = setup->artwork;
    const Box world = fire->scene_map.world;
    if (artwork->is_from_open_pipe) {
        init_scroller(fire, setup);
        return;
    }
    /* An artwork without walls keeps clear of the edges, and leaves room above for its flames. The
     * corners of `inset` are fractions of the world's size. */
    const Box inset = {box_point(world, vec2(0.04f, 0.05f)), box_point(world, vec2(0.96f, 0.84f))};
    /* No line is made thinner than solver_cell_size. window_box_for_letters is the part of the
     * world that the window shows, and giving it allows the artwork to be shown as letters. */
    const PlacementOptions options = {.area = artwork->has_walls ? world : inset,
                                      .vertical_align = 0.25f, /* 0 is the bottom, and 1 the top */
                                      .solver_cell_size = 1.0f / fire->scene_map.size.h,
                                      .window_box_for_letters = world};
    fire->has_hearth = !artwork->has_material; /* walls alone need a fire to stand in */
    fire->placement = placement_create(setup, artwork, options);
    fire->stage = fire->placement.bounds;
    fire->near_letter_mask = grid_create(setup->arena, setup->window.cells);
    if (setup->arena->failed)
        return;
    placement_write_to_scene_map(&fire->placement, &fire->scene_map);
    for (int i = 0; fire->placement.form == PLACEMENT_LETTERS && i < artwork->cols * artwork->rows;
         i++)
        if (artwork->cells[i].content == CONTENT_MATERIAL)
            mark_near_letter(fire, letter_centre(fire, i % artwork->cols, i / artwork->cols));
}

void fire_receive_line(void *state, const ArtworkCell *cells, int count)
{
    scroller_add_line(&((Fire *)state)->scroller, cells, count);
}

/* Returns 0 as a piped letter catches fire, and 1 when it is gone. It is negative before then. */
static float letter_burnt_fraction(const TextScroller *scroller, int col, int row)
{
    return scroller_seconds_burning(scroller, col, row) / LETTER_BURN_SECONDS;
}

/* Makes the terminal cell at `centre` a source of heat. */
static void add_letter_source(Fire *fire, Vec2 centre, float strength)
{
    const float half_cell = 0.49f; /* just under half, to miss the neighbouring cells */
    const Size size = fire->scene_map.size;
    const Vec2 half_size = {half_cell * fire->scene_map.world.hi.x / fire->near_letter_mask.w,
                            half_cell / fire->near_letter_mask.h};
    const CellRange range =
        cell_range_touching(fire->scene_map.world, size,
                            (Box){vec2_sub(centre, half_size), vec2_add(centre, half_size)});
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            grid_row(fire->heat_sources, y)[x] = maxf(grid_row(fire->heat_sources, y)[x], strength);
    /* These two bound the rows that have any source of heat or wall. */
    fire->first_occupied_row = min_int(fire->first_occupied_row, range.y0);
    fire->last_occupied_row = max_int(fire->last_occupied_row, range.y1 - 1);
}

void fire_burn_piped_lines(Fire *fire, float dt)
{
    const float fade_end = 1.2f;   /* burnt fraction at which a letter's flame would be gone */
    const float fade_start = 0.4f; /* burnt fraction at which a letter's flame starts to fade */
    TextScroller *scroller = &fire->scroller;
    scroller_advance(scroller, dt);
    grid_fill(fire->near_letter_mask, 0);
    for (int row = 0; row < scroller->text.rows; row++) {
        for (int col = 0; col < scroller->text.cols; col++) {
            ArtworkCell *letter = &scroller->text.cells[row * scroller->text.cols + col];
            if (letter->content == CONTENT_EMPTY)
                continue;
            const Vec2 centre = letter_centre(fire, col, row);
            const float burnt_fraction = letter_burnt_fraction(scroller, col, row);
            /* A letter also goes at once if the user paints fire over it. */
            if (burnt_fraction >= 1 ||
                scene_map_at_point(&fire->scene_map, centre) == CONTENT_MATERIAL)
                *letter = (ArtworkCell){0};
            else if (burnt_fraction >= 0)
                add_letter_source(fire, centre, smoothstep(fade_end, fade_start, burnt_fraction));
            else
                mark_near_letter(fire, centre);
        }
    }
    fire->scene_map.changed = true; /* makes the next tick rebuild the sources */
}

/* Returns the factor on the heat that is drawn at a point: 1 far from letters, and less near
 * them. */
float fire_dimming_near_text(const Fire *fire, Vec2 world_fraction)
{
    const float full_dimming_at = 0.75f; /* of the interpolated near_letter_mask */
    return lerp(
        1, DIMMING_NEAR_TEXT,
        smoothstep(0, full_dimming_at, grid_sample(fire->near_letter_mask, world_fraction)));
}

/* A letter glows just before it catches fire, is drawn dark inside its flame, and then vanishes. */
static void draw_piped_lines(const Fire *fire, Picture *picture)
{
    const float glow_fraction = -0.2f, vanish_fraction = 0.6f; /* of letter_burnt_fraction */
    const float charred_tone = 0.12f, glowing_tone = 0.7f;
    const TextScroller *scroller = &fire->scroller;
    const Size size = {scroller->text.cols, scroller->text.rows};
    for (int row = 0; row < size.h; row++) {
        for (int col = 0; col < size.w; col++) {
            ArtworkCell letter = artwork_cell(&scroller->text, col, row);
            if (letter.content == CONTENT_EMPTY)
                continue;
            const float burnt_fraction = letter_burnt_fraction(scroller, col, row);
            if (burnt_fraction > vanish_fraction)
                continue;
            const Paint paint = burnt_fraction > 0 ? picture_palette_paint(picture, charred_tone)
                                : burnt_fraction > glow_fraction
                                    ? picture_palette_paint(picture, glowing_tone)
                                    : paint_hex(placement_char_color(letter, DEFAULT_TEXT_COLOR));
            letter.background = burnt_fraction > 0 ? SGR_DEFAULT : letter.background;
            placement_draw_char(picture, cell_box(fire->placement.bounds, size, col, row), letter,
                                paint);
        }
    }
}

/* An artwork would be lost in its own flames, so it is drawn over them, white hot or in its own
 * colours. The exception is an uncoloured artwork whose characters have become filled blocks
 * (PLACEMENT_TILES), which is left as plain flame. */
void fire_draw_user_artwork(const Fire *fire, Picture *picture)
{
    const float white_hot_tone = 0.9f;
    const Placement *placement = &fire->placement;
    if (fire_has_piped_lines(fire))
        draw_piped_lines(fire, picture);
    else if (placement->artwork &&
             (placement->form != PLACEMENT_TILES || placement->artwork->has_color))
        placement_draw(placement, &fire->scene_map, picture,
                       picture_palette_paint(picture, white_hot_tone));
}
