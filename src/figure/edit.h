/* A user's changes to a figure, kept apart from it in a record so that they outlast a rerun.
 *
 * Series are known by their id. Axes, panels and names are known by their original words, so that
 * a title or range typed for one column is never put on another. Those words are the English
 * ones, so that a project has its edits in every language. */
#pragma once

#include "figure/figure.h"

/* What can be edited, and its fields. All have "text". */
typedef enum {
    GR_TARGET_FIGURE, /* "legend" (integer) */
    GR_TARGET_PANEL,
    GR_TARGET_X, /* "min" and "max" (real), "log" (integer) */
    GR_TARGET_Y,
    GR_TARGET_SERIES, /* "colour" (text), "hidden" (integer) */
    GR_TARGET_NAME,   /* a category or a spoke */
} GrTargetKind;

typedef struct {
    GrTargetKind kind;
    char *key;
    const char *text; /* the original; may be NULL */
    const GrAxis *axis;
    const GrLayer *layer;
} GrTarget;

/* Tells a translated figure, before it is shared, how its words read in English. */
void gr_figure_set_english(GrFigure *figure, const GrFigure *english);

/* An array of GrTarget, in the order of their kinds, that borrows from the unedited figure. */
GArray *gr_figure_targets(const GrFigure *figure);

/* GR_NO_VALUE unless the field is set and has the type. */
GrValue gr_edits_get(const GrRecord *edits, const char *key, const char *field, GrValueType type);

/* GR_NO_VALUE restores the original. */
GrRecord *gr_edits_with(const GrRecord *edits, const char *key, const char *field, GrValue value);

/* It shares the figure's arrays, and replaces any earlier edits. Those that no longer apply, or
 * are damaged, are passed over. */
GrFigure *gr_figure_edit(const GrFigure *figure, const GrRecord *edits);

/* Between a figure's text and how it is typed: x_{1}, m^{2}, \alpha. All else stays as it is. */
char *gr_text_from_typed(const char *typed);
char *gr_text_to_typed(const char *text);

/* "alpha" for α, and NULL for anything but a small Greek letter. */
const char *gr_greek_name(gunichar letter);
