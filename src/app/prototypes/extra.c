#include "analysis/prototypes/figures.h"
#include "app/page-extra.h"
#include "app/prototypes/cards.h"
#include "app/prototypes/term-editor.h"

static gboolean shows_figure(const char *id)
{
    return g_strv_contains(
        (const char *[]){GR_FIGURE_PROTOTYPES, GR_FIGURE_LABELS, GR_FIGURE_TERMS, NULL}, id);
}

const GrPageExtra gr_prototypes_extra = {
    .analysis = "prototypes",
    .results_new = gr_prototype_cards_new,
    .controls_new = gr_term_editor_new,
    .shows_figure = shows_figure,
};
