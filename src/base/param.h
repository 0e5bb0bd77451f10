/* A parameter is declared once. The settings panel, the command line's options, validation and
 * the saved file all follow from the declaration. */
#pragma once

#include "base/record.h"

/* Each type's C member, and in brackets its value in a settings record. */
typedef enum {
    GR_PARAM_FLAG,    /* gboolean [integer] */
    GR_PARAM_COUNT,   /* guint [integer]; 0 when unset */
    GR_PARAM_REAL,    /* double [real]; NAN when unset */
    GR_PARAM_CHOICE,  /* an enum that indexes the choices [text: the choice's id] */
    GR_PARAM_CHOICES, /* guint with a bit for each choice, at least one set [texts] */
    GR_PARAM_TEXT,    /* const char * [text]; NULL when unset */
    GR_PARAM_TEXTS,   /* GrTexts [texts]; its option may be repeated */
    GR_PARAM_COLUMN,  /* const char * [text: the column's id]; NULL when unset */
    GR_PARAM_COLUMNS, /* GrTexts [texts]; its option may be repeated */
    GR_PARAM_FILE,    /* GrRecord * [a packed GrSource, so projects hold it]; NULL when unset */
} GrParamType;

typedef enum {
    GR_PARAM_LIVE = 1 << 0,        /* feeds only `present`: changing it trains nothing */
    GR_PARAM_ADVANCED = 1 << 1,    /* folded away in the panel */
    GR_PARAM_HIDDEN = 1 << 2,      /* set by a widget of its own, or a click, not by the panel */
    GR_PARAM_SHARED = 1 << 3,      /* one value for all pages of a document */
    GR_PARAM_LOGARITHMIC = 1 << 4, /* spans orders of magnitude */
    GR_PARAM_OFF_AT_ZERO = 1 << 5, /* a live number whose 0 also spares `compute` some work */
    GR_PARAM_SUBJECT = 1 << 6, /* the column that an analysis is about; see its `find_subject` */
} GrParamFlags;

typedef struct {
    const char *id;
    const char *label; /* marked with N_(), like all of a declaration's words */
    const char *help;
} GrChoice;

typedef struct {
    double min, max;
} GrRange;

typedef struct {
    const char *key; /* its name in settings, and its option: --key */
    const char *label;
    const char *help; /* in plain language */
    GrParamType type;
    gsize offset; /* of its member in the group's struct */
    GrParamFlags flags;

    const char *fallback; /* the default, as it would be typed; NULL leaves it unset */
    const char *unset;    /* what it is called when unset, such as "Tuned" */
    const char *unit;
    GrRange range;     /* the hard limits of a number */
    GrRange suggested; /* what a slider spans */

    const GrChoice *choices;               /* ends with {0} */
    const GrChoice *(*list_choices)(void); /* instead, for those that a registry holds */
    guint column_types;                    /* a bit for each GrColumnType offered; 0 is all */

    /* Shown only while the parameter `key` has, or includes, the choice `id`. */
    struct {
        const char *key, *id;
    } shown_when;
} GrParam;

/* Parameters that fill one struct. */
typedef struct {
    const char *title;
    const GrParam *params; /* ends with {0} */
} GrParamGroup;

const GrChoice *gr_param_choices(const GrParam *param);

/* The position of a choice, or −1. */
int gr_param_find_choice(const GrParam *param, const char *id);

/* Whether the value has the parameter's type and lies within its limits. GR_NO_VALUE does. */
gboolean gr_param_check(const GrParam *param, GrValue value, GError **error);

/* A value as it would be typed, in any locale; NULL for GR_NO_VALUE. */
char *gr_param_format(const GrParam *param, GrValue value);
