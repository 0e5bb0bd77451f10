/* The recipe: every choice that turns a file into the table. Whatever is unset is worked out. */
#pragma once

#include "base/settings.h"

/* How the file is read, and then the edits to its table: derived columns, the row filter, names and
 * units. */
extern const GrParamGroup gr_reading_group, gr_editing_group;
extern const GrParamGroup *const gr_recipe_groups[];

typedef enum {
    GR_ANSWER_AUTO,
    GR_ANSWER_YES,
    GR_ANSWER_NO,
} GrAnswer;

typedef enum {
    GR_SEPARATOR_AUTO,
    GR_SEPARATOR_TAB, /* in the order in which they win a tie */
    GR_SEPARATOR_SEMICOLON,
    GR_SEPARATOR_BAR,
    GR_SEPARATOR_COMMA,
    GR_SEPARATOR_SPACES,
    GR_SEPARATOR_NONE,
} GrSeparator;

typedef enum {
    GR_QUOTE_AUTO,
    GR_QUOTE_DOUBLE,
    GR_QUOTE_SINGLE,
    GR_QUOTE_NONE,
} GrQuote;

typedef enum {
    GR_RAGGED_AUTO,
    GR_RAGGED_PAD,
    GR_RAGGED_SKIP,
    GR_RAGGED_KEEP,
} GrRagged;

/* What the user can ask of a column. Those that name a spelling follow GrSpelling's order. */
typedef enum {
    GR_READ_AUTO,
    GR_READ_NUMBER,
    GR_READ_POINT,
    GR_READ_COMMA,
    GR_READ_TIME,
    GR_READ_DMY,
    GR_READ_MDY,
    GR_READ_YMD,
    GR_READ_CATEGORY,
    GR_READ_TEXT,
} GrReadAs;

extern const GrChoice gr_read_as_choices[];

typedef struct {
    const char *encoding;
    GrSeparator separator;
    GrQuote quote;
    guint first_line, last_line;
    GrAnswer header, units_row;
    GrRagged ragged;
    guint decimal; /* 0, or from 1: point, comma */
    guint dates;   /* 0, or from 1: day, month or year first */
    GrTexts missing, keep_codes, types;

    GrTexts derived, filter, names, units;
} GrRecipe;

/* Checks the settings, and borrows their texts. */
gboolean gr_recipe_read(const GrRecord *settings, GrRecipe *recipe, GError **error);

/* Several lists hold entries such as COLUMN=VALUE. Names and values may hold the sign too, so it is
 * the first one that a column's name precedes. Gives that column's index, or −1. */
int gr_recipe_split(const char *entry, const char *sign, GrTexts columns, const char **value);

/* Sets, or with NULL removes, a column's entry in the list `key`. `columns` are the ids of all. */
void gr_recipe_assign(GrRecord **settings, const char *key, GrTexts columns, guint column,
                      const char *value);

/* The entries of the list `key`, borrowed. */
GrTexts gr_recipe_list(const GrRecord *settings, const char *key);

/* A column's value in the list `key`, or NULL. */
const char *gr_recipe_lookup(const GrRecord *settings, const char *key, GrTexts columns,
                             guint column);

/* The index of the column with this name, else with this number from 1; or −1. */
int gr_recipe_find_column(const char *name, GrTexts columns);

/* Sets the error for an entry of the list `key` that names none of the columns. */
gboolean gr_recipe_fail_unmatched(const char *key, const char *entry, GrTexts columns,
                                  GError **error);

/* Messages name a setting together with its option, which a window has no use for. */
char *gr_recipe_without_options(const char *message);
