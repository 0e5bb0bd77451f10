/* The steps of laying a scene out, private to this folder. Each adds labels to the scene around
 * a box that it is given, and the grid then makes as much room as they turned out to need. */
#pragma once

#include "figure/scene.h"

#define GR_TICK_LENGTH 0.36 /* in font sizes, like the gap after it */
#define GR_TICK_GAP 0.28

/* A figure of panels in its part of the page. */
typedef struct {
    const GrFigure *figure;
    GrBox cell;   /* with no height, it takes what suits its width */
    GrBox insets; /* the least room between the cell's sides and the data; then the room taken */
    guint first_letter;
} GrBlock;

/* What a panel has around it. */
typedef struct {
    gboolean x_labels, y_labels, x_title, y_title;
    double column_width;
} GrTrim;

/* scene.c */
GrLabel gr_scene_set(const GrScene *scene, const char *text, GrWrap wrap);
void gr_scene_add(GrScene *scene, GrLabel label, GrPoint anchor, double across, double down);

/* The box, grown to hold the labels from `first` on. */
GrBox gr_scene_reach(const GrScene *scene, guint first, GrBox box);
gboolean gr_view_hides(const GrViewState *view, const GrLayer *layer);

/* frame.c: appends a frame for each panel, with its ranges. */
void gr_frames_add(GrScene *scene, const GrFigure *figure, const GrViewState *view);
void gr_frame_clear(GrFrame *frame);

/* grid.c: sets the cell's bottom and the insets. */
void gr_block_lay_out(GrScene *scene, GrBlock *block, const GrViewState *view);

/* axes.c */
void gr_axes_lay_out(GrScene *scene, GrFrame *frame, GrTrim trim);
void gr_axes_add_x_title(GrScene *scene, const char *title, GrBox data, double top);
void gr_axes_add_y_title(GrScene *scene, const char *title, GrBox data, double right);

/* The height that the names on the frame's y axis ask for. */
double gr_axes_least_height(const GrScene *scene, const GrFrame *frame, double column_width);

/* The most ticks whose labels stay apart. */
GArray *gr_axes_fit_ticks(const GrScene *scene, const GrMap *map, gboolean upright);

/* radar.c. With a `key`, spokes carry their name's number in it; without, FALSE says that the
 * names themselves do not fit. */
gboolean gr_radar_lay_out(GrScene *scene, GrFrame *frame, GPtrArray *key);
double gr_radar_height(const GrScene *scene, const GrFrame *frame, double width, GPtrArray *key);

/* legend.c. Each is laid out in the width of `room`, from its top, and gives the box it took. */
GrBox gr_legend_lay_out(GrScene *scene, const GrFigure *figure, const GrViewState *view,
                        GrBox room);
GrBox gr_key_lay_out(GrScene *scene, const GPtrArray *names, GrBox room);
