#include "app/page-extra.h"
#include "app/prototypes/cards.h"
#include "app/prototypes/term-editor.h"

const GrPageExtra gr_prototypes_extra = {
    .analysis = "prototypes",
    .results_new = gr_prototype_cards_new,
    .controls_new = gr_term_editor_new,
    .shows_figure = gr_prototype_cards_export,
};
