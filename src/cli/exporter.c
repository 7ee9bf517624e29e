/* Exports a --print run as a PNG image, a YUV4MPEG2 video or an asciicast recording. Each frame
 * shows the end of its interval, so a video's last frame is the same as --print image.
 *
 * A recording's terminal has the size that --size gives (print_size), which is also the session's
 * screen_size. An image or a video shows the session's picture_window, which is that screen less
 * any status line. */
#include "exporter.h"

#include "slosh/app/cycle.h"

#include <stdio.h>

/* One Y'CbCr component is offset + (red * R + green * G + blue * B) / 256. These are BT.601's
 * weights for limited (studio) range, which readers of YUV4MPEG2 assume. */
typedef struct {
    int red, green, blue, offset;
} ComponentWeights;

static const ComponentWeights Y_WEIGHTS = {66, 129, 25, 16}, CB_WEIGHTS = {-38, -74, 112, 128},
                              CR_WEIGHTS = {112, -94, -18, 128};

static size_t pixel_count(Bitmap bitmap)
{
    return (size_t)bitmap.size.w * (size_t)bitmap.size.h;
}

bool exporter_write_png(Exporter *exporter, const Session *session, Error *error)
{
    const bool wants_legend = session->settings->exports_legend;
    Figure *figure = &exporter->figure;
    Bytes png = {0};
    /* The opacity is under 1 while --cycle fades between scenes. */
    const bool ok = figure_draw(figure, session, wants_legend ? LEGEND_IF_ANY : LEGEND_NEVER,
                                cycle_fade_opacity(session), error) &&
                    figure_encode_png(figure, &png, error);
    if (ok) /* an error in writing to standard output is left for the caller to report */
        (void)fwrite(png.data, 1, png.size, stdout);
    bytes_free(&png);
    return ok;
}

static uint8_t rgb_to_component(Rgb rgb, ComponentWeights weights)
{
    const int sum =
        weights.red * rgb_red(rgb) + weights.green * rgb_green(rgb) + weights.blue * rgb_blue(rgb);
    return (uint8_t)((sum + 256 * weights.offset + 128) >> 8);
}

/* Writes the Y, Cb and Cr planes, starting at `luma`. Chroma has half the resolution each way
 * (4:2:0), since an encoder keeps the format of its input, and slide-show programs play only
 * 4:2:0 video. */
static void convert_to_yuv420(Bitmap bitmap, uint8_t *luma)
{
    const size_t count = pixel_count(bitmap);
    uint8_t *cb = luma + count, *cr = cb + count / 4;
    for (size_t i = 0; i < count; i++)
        luma[i] = rgb_to_component(bitmap.data[i], Y_WEIGHTS);
    for (int y = 0; y < bitmap.size.h; y += 2) {
        const Rgb *upper = bitmap_row(bitmap, y), *lower = bitmap_row(bitmap, y + 1);
        for (int x = 0; x < bitmap.size.w; x += 2) {
            const Rgb mean =
                rgb_mean(rgb_mean(upper[x], upper[x + 1]), rgb_mean(lower[x], lower[x + 1]));
            *cb++ = rgb_to_component(mean, CB_WEIGHTS);
            *cr++ = rgb_to_component(mean, CR_WEIGHTS);
        }
    }
}

/* Writes one frame of YUV4MPEG2, after the stream's header if it is the first. */
static bool write_video_frame(Exporter *exporter, const Session *session, Error *error)
{
    Figure *figure = &exporter->figure;
    const bool is_first = !figure->renderer;
    if (!figure_draw(figure, session,
                     session->settings->exports_legend ? LEGEND_ALWAYS : LEGEND_NEVER,
                     cycle_fade_opacity(session), error))
        return false;
    /* The two chroma planes each have a quarter as many bytes as the luma plane. */
    const size_t frame_size = pixel_count(figure->bitmap) * 3 / 2;
    if (is_first)
        exporter->yuv_planes = ARENA_NEW(&figure->arena, uint8_t, frame_size);
    if (!exporter->yuv_planes)
        return error_out_of_memory(error);
    const double fps = session->settings->terminal.max_fps;
    /* The header gives the frame rate as a fraction, and then says that frames are progressive,
     * with square pixels and 4:2:0 chroma. */
    const int denominator = fps == floor(fps) ? 1 : 1000;
    if (is_first)
        printf("YUV4MPEG2 W%d H%d F%ld:%d Ip A1:1 C420jpeg\n", figure->bitmap.size.w,
               figure->bitmap.size.h, lround(fps * denominator), denominator);
    convert_to_yuv420(figure->bitmap, exporter->yuv_planes);
    printf("FRAME\n");
    (void)fwrite(exporter->yuv_planes, 1, frame_size, stdout);
    return true;
}

/* Starts a recording if the settings ask for one. Its frames are drawn on an offscreen terminal,
 * which collects the bytes that a real one would be sent. */
bool exporter_open(Exporter *exporter, const Settings *settings, Error *error)
{
    *exporter = (Exporter){0};
    if (!settings->record_path)
        return true;
    if (!asciicast_open(&exporter->recording, settings->record_path, error))
        return false;
    exporter->recording_terminal = offscreen_open(&settings->terminal, settings->print_size, error);
    return exporter->recording_terminal != NULL;
}

static bool record_frame(Exporter *exporter, const Session *session, double time, Error *error)
{
    PresentedFrame frame;
    Display *display = &exporter->recording_display;
    return display_draw(display, session, offscreen_render_options(exporter->recording_terminal),
                        /* stats */ NULL, error) &&
           offscreen_present(exporter->recording_terminal, display->cells, &frame, error) &&
           asciicast_write_frame(&exporter->recording, time, session->screen_size, frame.bytes,
                                 frame.size, error);
}

/* Writes the frames that are due by `time`, which is in simulated seconds. --speed converts it to
 * the time of playback. `is_last` marks the end of the run, which then gets at least one frame. */
bool exporter_write_due_frames(Exporter *exporter, const Session *session, double time,
                               bool is_last, Error *error)
{
    const bool video = session->settings->print_target == PRINT_VIDEO;
    const double fps = session->settings->terminal.max_fps;
    const int min_frames = is_last ? 1 : 0;
    const long long due = (long long)fmax(time / session->settings->speed * fps, min_frames);
    while ((video || exporter->recording_terminal) && exporter->frame_count < due &&
           !ferror(stdout)) {
        const double frame_time = (double)++exporter->frame_count / fps;
        if ((video && !write_video_frame(exporter, session, error)) ||
            (exporter->recording_terminal && !record_frame(exporter, session, frame_time, error)))
            return false;
    }
    return true;
}

bool exporter_close(Exporter *exporter, const Session *session, Error *error)
{
    /* The recording ends one interval after its last frame, so that this frame is seen. */
    const double end_time =
        (double)(exporter->frame_count + 1) / session->settings->terminal.max_fps;
    if (session->settings->exports_legend && exporter->figure.renderer &&
        !exporter->figure.has_color_scale && session->settings->cycle_seconds == 0) {
        const Sim *sim = session_const_sim(session);
        (void)fprintf(stderr, "slosh: --legend has no effect, as the view %s has no colour scale\n",
                      sim->mode->views[sim->choices.view].name);
    }
    figure_free(&exporter->figure);
    display_free(&exporter->recording_display);
    offscreen_close(exporter->recording_terminal);
    return asciicast_close(&exporter->recording, end_time, error);
}
