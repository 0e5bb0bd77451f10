/* A figure is data: panels of layers, with no sizes, fonts or colours. It is laid out anew for
 * each screen or page that shows it. All of its text is plain text, never markup. */
#pragma once

#include "base/record.h"

#include <math.h>

/* Lowered and raised text, between the control characters that Unicode has for it:
 * "Q" GR_SUBSCRIPT("pre"). */
#define GR_LINE_DOWN "\302\213"
#define GR_LINE_UP "\302\214"
#define GR_SUBSCRIPT(text) GR_LINE_DOWN text GR_LINE_UP
#define GR_SUPERSCRIPT(text) GR_LINE_UP text GR_LINE_DOWN

typedef enum {
    GR_SCALE_LINEAR,
    GR_SCALE_LOG,
    GR_SCALE_PERCENT,  /* shares, with ticks labelled 0% … 100% */
    GR_SCALE_WHOLE,    /* ticks at whole numbers only */
    GR_SCALE_TIME,     /* seconds since 1970, with ticks at calendar steps */
    GR_SCALE_CATEGORY, /* the positions 0 … n − 1, labelled by `categories`; y runs down */
} GrAxisScale;

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): its order is that of initialisers
typedef struct {
    const char *title;
    GrAxisScale scale;
    GrTexts categories;
    gboolean from_zero; /* the range includes zero */
    double min, max; /* a fixed range; while they are equal, or one is NAN, it follows the data */
} GrAxis;

typedef enum {
    GR_LAYER_LINE,   /* x, y; a NAN breaks it. With low and high, a tint of its spread under it */
    GR_LAYER_STEPS,  /* x, y: each y holds until the next x */
    GR_LAYER_POINTS, /* x, y; with low and high, error bars */
    GR_LAYER_RINGS,  /* x, y: rings that single out points of other layers */
    GR_LAYER_BAND,   /* x, low, high */
    GR_LAYER_BARS,   /* x, y: upright bars from zero, `width` wide; low and high are error bars */
    GR_LAYER_ROWS,   /* y, x: the same, lying down */
    GR_LAYER_RULE_X, /* x: upright lines across the panel */
    GR_LAYER_RULE_Y, /* y */
    GR_LAYER_SPAN_X, /* low, high: tinted stretches of x across the panel */
    GR_LAYER_SPAN_Y, /* low, high */
    GR_LAYER_HEAT,   /* x, y, z: cells on two category axes, with a colour bar titled by `label` */
    GR_LAYER_RADAR,  /* y: a value for each category of the x axis, which become spokes */
} GrLayerKind;

/* A series keeps its look (colour, dash and marker) across figures by keeping its number. */
typedef int GrLook;
#define GR_LOOK_INK (-1)   /* the colour of text: true values, an optimum */
#define GR_LOOK_MUTED (-2) /* grey: baselines, context */

/* The finite values along one axis. `min` is above `max` while there are none. */
typedef struct {
    double min, max, least_positive;
} GrExtent;

#define GR_NO_EXTENT ((GrExtent){INFINITY, -INFINITY, INFINITY})

void gr_extent_add(GrExtent *extent, double value);

typedef struct {
    GrLayerKind kind;
    const char *id;    /* stable; layers that share it, in any panel, are one series */
    const char *label; /* in the legend and on hover; NULL keeps it out of the legend */
    GrLook look;
    gboolean markers; /* on a line */
    gboolean solid;   /* a line without its look's dashes */
    double width;     /* of bars, in the axis's units; 0 fits them to their spacing */

    gsize n;
    const double *x, *y, *low, *high, *z;

    /* The record that holds those arrays, if one does: it is shared, and they are not copied. */
    const GrRecord *owner;

    /* A click on point i sets the live parameter `pick_key` to picks[i]. */
    const char *pick_key;
    const char *const *picks;

    const char *colour; /* the user's own, as "#rrggbb"; analyses leave it NULL */

    /* Filled in by gr_panel_add, so that a redraw need not scan the arrays for it. */
    struct {
        GrExtent x, y, z;
        gboolean ascending; /* x never falls */
        gboolean rough;     /* y swings so often that dashes could not be read */
    } measured;
} GrLayer;

typedef struct {
    const char *title;
    GrAxis x, y;
    GPtrArray *layers; /* of GrLayer; tints are drawn first, otherwise in this order */
} GrPanel;

typedef enum {
    GR_LEGEND_ABOVE,
    GR_LEGEND_BELOW,
    GR_LEGEND_BESIDE,
    GR_LEGEND_NONE,
} GrLegendPlace;

typedef struct GrFigure {
    const char *id;          /* stable, and the name of its exported file */
    const char *title;       /* shown above it in the window, never drawn into it */
    const char *description; /* how to read it, in plain words */
    gboolean share_x, share_y;
    guint columns;     /* the most panels side by side; 0 lets the width decide */
    double aspect;     /* a panel's height over its width; 0 for the usual */
    GPtrArray *panels; /* of GrPanel */
    const char *hint;  /* how to use it in the window ("Click a point…"); never in a caption */
    GrLegendPlace legend;
    GPtrArray *parts;          /* of GrFigure: a composed figure has these instead of panels */
    struct GrFigure *original; /* of an edited figure; else NULL */
    GrRecord *english;         /* by their translations, the words that edits go by; may be NULL */
} GrFigure;

/* Each of these copies what its description points to:
 *
 *     GrFigure *figure = gr_figure_new(&(GrFigure){.id = "error", .title = _("Error")});
 *     GrPanel *panel = gr_figure_add_panel(figure, &(GrPanel){.x = {.title = _("Rows")}});
 *     gr_panel_add(panel, &(GrLayer){.kind = GR_LAYER_LINE, .id = "knn", .n = n, .x = x, .y = y});
 *
 * Once built, a figure is immutable and may be shared between threads. */
GrFigure *gr_figure_new(const GrFigure *description);
GrPanel *gr_figure_add_panel(GrFigure *figure, const GrPanel *description);
void gr_panel_add(GrPanel *panel, const GrLayer *description);

/* A part that is itself composed adds its own parts. */
void gr_figure_add_part(GrFigure *figure, const GrFigure *part);

/* The figures that hold its panels: its parts, or else itself alone. */
GPtrArray *gr_figure_leaves(const GrFigure *figure);

/* The panel's first layer of a kind, or NULL. */
const GrLayer *gr_panel_find(const GrPanel *panel, GrLayerKind kind);

/* Whether the layer's `low` and `high` lie along x. */
gboolean gr_layer_lies_down(const GrLayer *layer);

/* The first labelled layer of each series, in the legend's order. */
GPtrArray *gr_figure_series(const GrFigure *figure);

GrFigure *gr_figure_ref(const GrFigure *figure);
void gr_figure_unref(GrFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrFigure, gr_figure_unref)
