/* A PDF file of A4 pages, filled from top to bottom with text, figures and tables. */
#pragma once

#include "figure/export.h"
#include "table/table.h"

typedef struct GrBooklet GrBooklet;

typedef enum {
    GR_PROSE_TITLE,
    GR_PROSE_CHAPTER,
    GR_PROSE_HEADING,
    GR_PROSE_ANSWER,
    GR_PROSE_BODY,
    GR_PROSE_SMALL,
} GrProse;

/* Figures take their font and colours from the options, and their size from the page. */
GrBooklet *gr_booklet_new(const char *title, const GrExportOptions *options);
void gr_booklet_free(GrBooklet *booklet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GrBooklet, gr_booklet_free)

void gr_booklet_turn_page(GrBooklet *booklet);
void gr_booklet_add_text(GrBooklet *booklet, GrProse role, const char *text);

/* Both are numbered, and captioned. A long table is cut short, and says so. */
void gr_booklet_add_figure(GrBooklet *booklet, const GrFigure *figure);
void gr_booklet_add_table(GrBooklet *booklet, const GrTable *table, const char *title);

GBytes *gr_booklet_finish(GrBooklet *booklet, GError **error);
