#include "film.h"

#include <stdlib.h>

Film film_open(Sim *sim, Depth depth)
{
    Film film = {.sim = sim, .look = {depth, CHARSET_UNICODE}};
    film.renderer = renderer_create(&film.arena, sim->window);
    film.cells = cells_create(&film.arena, sim->window.cells);
    if (film.arena.failed)
        abort();
    return film;
}

void film_close(Film *film)
{
    arena_free(&film->arena);
    rig_close(film->sim);
}

Cells film_draw(Film *film, Style style)
{
    const Sim *sim = film->sim;
    Picture *picture =
        renderer_begin(film->renderer, film->look, style, sim_palette(sim), sim_world(sim));
    sim->mode->views[sim->choices.view].draw(sim->state, picture);
    renderer_finish(film->renderer, 1, film->cells);
    film->picture = picture;
    return film->cells;
}

Cells film_next(Film *film)
{
    rig_run(film->sim, 1 / 30.0);
    return film_draw(film, film->sim->mode->views[film->sim->choices.view].style);
}

/* How much of a half the foreground fills. */
static float filled(uint32_t code, bool upper)
{
    if (code > GLYPH_SHADES && code <= GLYPH_SHADES + 3)
        return (code - GLYPH_SHADES) / 4.0f;
    if (code > GLYPH_EIGHTHS && code <= GLYPH_FULL)
        return saturate((code - GLYPH_EIGHTHS) / 4.0f - upper);
    return code == GLYPH_UPPER && upper;
}

/* A shade counts as the mean of its two colours' channels, as it looks from a distance. */
static float half_error(const Cell *shown, Rgb wanted, bool upper)
{
    const Paint seen =
        paint_mix(paint_hex(color_of_sgr(shown->pen.bg, 0)),
                  paint_hex(color_of_sgr(shown->pen.fg, 0xe5e5e5)), filled(shown->code, upper));
    const Rgb rgb =
        (Rgb)(lroundf(seen.r * 255) << 16 | lroundf(seen.g * 255) << 8 | lroundf(seen.b * 255));
    return sqrtf(lab_distance_squared(color_oklab(rgb), color_oklab(wanted)));
}

double film_error(const Film *film, Cells shown)
{
    const int count = shown.size.w * shown.size.h;
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += half_error(&shown.at[i], film->cells.at[i].upper, true) +
               half_error(&shown.at[i], film->cells.at[i].lower, false);
    return sum / (2 * count);
}
