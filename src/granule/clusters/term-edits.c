#include "granule/clusters/term-edits.h"

#include <glib/gi18n.h>

#define PEAK_PLACES 8 /* eighths of the scale */
#define HALF_WIDTH 0.25

void gr_term_move_point(GrTerm *term, guint index, GrTermPoint place)
{
    const double least = index > 0 ? term->points[index - 1].position : 0;
    const double most = index + 1 < term->n_points ? term->points[index + 1].position : 1;

    term->points[index] =
        (GrTermPoint){CLAMP(place.position, least, most), CLAMP(place.degree, 0, 1)};
}

int gr_term_add_point(GrTerm *term, GrTermPoint place)
{
    guint index = term->n_points;

    if (term->n_points == GR_MOST_TERM_POINTS)
        return -1;
    for (; index > 0 && term->points[index - 1].position > place.position; index--)
        term->points[index] = term->points[index - 1];
    term->n_points++;
    gr_term_move_point(term, index, place);
    return (int)index;
}

void gr_term_remove_point(GrTerm *term, guint index)
{
    if (term->n_points <= 2)
        return;
    term->n_points--;
    memmove(&term->points[index], &term->points[index + 1],
            (term->n_points - index) * sizeof(GrTermPoint));
}

static double least_covered_position(const GrTerms *terms)
{
    double least = G_MAXDOUBLE;
    double found = 0;

    for (guint place = 1; place < PEAK_PLACES; place++) {
        const double position = (double)place / PEAK_PLACES;
        double best = 0;
        for (guint i = 0; i < terms->n; i++)
            best = MAX(best, gr_term_degree(&terms->at[i], position));
        if (best <= least) {
            least = best;
            found = position;
        }
    }
    return found;
}

void gr_terms_add(GrTerms *terms)
{
    if (terms->n == GR_MOST_TERMS)
        return;

    const double peak = least_covered_position(terms);
    const guint index = terms->n++;
    terms->at[index] = (GrTerm){
        "", 3, {{MAX(peak - HALF_WIDTH, 0), 0}, {peak, 1}, {MIN(peak + HALF_WIDTH, 1), 0}}};
    for (guint number = terms->n; !*terms->at[index].name; number++) {
        /* Translators: the name of a new linguistic term, until the user gives it one. */
        g_autofree char *name = g_strdup_printf(_("term %u"), number);
        gr_terms_rename(terms, index, name, NULL);
    }
}

void gr_terms_remove(GrTerms *terms, guint index)
{
    if (terms->n <= 1)
        return;
    terms->n--;
    memmove(&terms->at[index], &terms->at[index + 1], (terms->n - index) * sizeof(GrTerm));
}
