/* Texts for people follow their language; what a script or a saved project relies on does not. */
#pragma once

#include <glib.h>
#include <locale.h>

/* Until this variable's scope ends, the thread's texts are made as in English:
 *
 *     g_auto(GrUntranslated) scope = gr_untranslated_begin(); */
typedef struct {
    locale_t previous;
} GrUntranslated;

GrUntranslated gr_untranslated_begin(void);
void gr_untranslated_end(GrUntranslated *scope);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrUntranslated, gr_untranslated_end)

/* The value of an expression that makes a text, in such a scope. */
#define GR_UNTRANSLATED(expression)                                                                \
    ({                                                                                             \
        g_auto(GrUntranslated) untranslated_scope = gr_untranslated_begin();                       \
        (expression);                                                                              \
    })
