/* A page of Markdown as a flat list of blocks, whose text is Pango markup. */
#pragma once

#include <glib.h>

typedef enum {
    GR_BLOCK_HEADING,
    GR_BLOCK_PARAGRAPH,
    GR_BLOCK_CODE,
    GR_BLOCK_TABLE,
    GR_BLOCK_PICTURE,
} GrBlockKind;

typedef struct {
    GrBlockKind kind;
    GString *text;    /* without markup; of a picture, its description */
    GString *markup;  /* a link out of the page's folder is plain text here */
    GPtrArray *links; /* the target of each link, or a picture's file */
    guint depth;      /* how many lists it lies in */
    char *bullet;     /* on the first block of a list's item */
    gboolean quoted;

    guint level;  /* of a heading, from 1 */
    char *anchor; /* of a heading, as code hosts spell it */

    guint n_columns;
    GPtrArray *cells; /* markup, row by row, the headings first */
} GrBlock;

/* Returns GrBlocks. */
GPtrArray *gr_markdown_parse(const char *text);

/* The index of the heading that has this anchor. */
gboolean gr_markdown_find_anchor(GPtrArray *blocks, const char *anchor, guint *index);
