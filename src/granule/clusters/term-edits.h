/* Changes to terms that always leave them valid. One that cannot be made changes nothing. */
#pragma once

#include "granule/clusters/terms.h"

/* As near to the place as the scales and the neighbouring points allow. */
void gr_term_move_point(GrTerm *term, guint index, GrTermPoint place);

/* Gives the new point's index, or −1 when the term has as many as it may. */
int gr_term_add_point(GrTerm *term, GrTermPoint place);
void gr_term_remove_point(GrTerm *term, guint index);

/* A triangle with a name of its own, where the other terms fit least. */
void gr_terms_add(GrTerms *terms);
void gr_terms_remove(GrTerms *terms, guint index);
