/* The pictures that a --print run exports: a PNG image or a video on standard output, and the
 * asciicast of --record. The caller checks standard output for write errors. */
#ifndef SLOSH_CLI_EXPORTER_H
#define SLOSH_CLI_EXPORTER_H

#include "slosh/app/figure.h"
#include "slosh/formats/asciicast.h"
#include "slosh/term/offscreen.h"
#include "slosh/ui/display.h"

typedef struct {
    long long frame_count; /* of the video and the recording, written so far */
    Figure figure;
    uint8_t *yuv_planes; /* a frame of the video; it is in the figure's arena */
    AsciicastWriter recording;
    Offscreen *recording_terminal; /* turns cells into terminal bytes; NULL without a recording */
    Display recording_display;     /* the cells of the recording's current frame */
} Exporter;

/* Call exporter_close even if this fails. */
bool exporter_open(Exporter *exporter, const Settings *settings, Error *error);
/* Writes the frames of the video and the recording that are due by `time`, in simulated seconds.
 * `is_last` marks the run's final call, which writes a frame if there has been none yet. */
bool exporter_write_due_frames(Exporter *exporter, const Session *session, double time,
                               bool is_last, Error *error);
bool exporter_write_png(Exporter *exporter, const Session *session, Error *error);
bool exporter_close(Exporter *exporter, const Session *session, Error *error);

#endif
