/* Linguistic terms: named fuzzy sets, such as "high" and "most". Each is a line through points,
 * flat beyond its ends. Positions run from 0 to 1 over the labels 1 … c or the counts 1 … n, so a
 * term suits any table. Settings spell one as NAME=POSITION:DEGREE,…: "high=0.5:0,1:1". */
#pragma once

#include "base/settings.h"

#define GR_MOST_TERMS 9
#define GR_MOST_TERM_POINTS 12
#define GR_MOST_TERM_LETTERS 40
#define GR_N_USUAL_TERMS 3

typedef enum {
    GR_DESCRIPTORS, /* low, intermediate, high */
    GR_QUANTIFIERS, /* few, half, most */
    GR_N_TERM_KINDS,
} GrTermKind;

typedef struct {
    double position, degree;
} GrTermPoint;

typedef struct {
    char name[4 * GR_MOST_TERM_LETTERS + 1];
    guint n_points; /* at least two, with positions that never fall */
    GrTermPoint points[GR_MOST_TERM_POINTS];
} GrTerm;

typedef struct {
    GrTermKind kind;
    guint n; /* at least one */
    GrTerm at[GR_MOST_TERMS];
} GrTerms;

/* `descriptor` and `quantifier`: live, and read and written by the functions below. */
extern const GrParamGroup gr_term_params;

/* The usual three, if the settings name none. */
gboolean gr_terms_read(const GrRecord *settings, GrTermKind kind, GrTerms *terms, GError **error);
void gr_terms_write(GrRecord **settings, const GrTerms *terms);
GrTerms gr_terms_usual(GrTermKind kind);

/* Which of the usual terms has this one's name, or −1. */
int gr_terms_find_usual(const GrTerms *terms, guint term);

/* For people: a usual term is translated. */
const char *gr_terms_wording(const GrTerms *terms, guint term);

/* Refuses a name that is empty, too long or another term's. */
gboolean gr_terms_rename(GrTerms *terms, guint term, const char *name, GError **error);

double gr_term_degree(const GrTerm *term, double position);

/* The position of a label or count on 1 … top. With a top of 1 the scale is 0 … 1 instead. */
static inline double gr_term_position(double value, guint top)
{
    return top > 1 ? (value - 1) / (top - 1) : value;
}

static inline double gr_term_value(double position, guint top)
{
    return top > 1 ? 1 + position * (top - 1) : position;
}
