#include "analysis/problem-notes.h"

#include <glib/gi18n.h>

#define MOST_NAMES 5

char *gr_quoted_names(GrTexts names)
{
    g_autoptr(GPtrArray) quoted = g_ptr_array_new_with_free_func(g_free);

    for (gsize i = 0; i < names.n; i++)
        g_ptr_array_add(quoted, g_strdup_printf(_("“%s”"), names.at[i]));
    return gr_text_list(gr_texts_of(quoted), MOST_NAMES);
}

static void note_rows(GrReport *report, const GrProblemFacts *facts)
{
    if (facts->n_without_target > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s row without a target was left out.",
                               "%s rows without a target were left out.", facts->n_without_target),
                      gr_text_count(facts->n_without_target).text);
    if (facts->n_without_time > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s row without a time was left out.",
                               "%s rows without a time were left out.", facts->n_without_time),
                      gr_text_count(facts->n_without_time).text);
    if (facts->n_dropped > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s row with a gap in an input was left out.",
                               "%s rows with gaps in their inputs were left out.",
                               facts->n_dropped),
                      gr_text_count(facts->n_dropped).text);
    if (facts->n_filled > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      facts->gaps == GR_GAPS_NEAREST
                          ? ngettext("Gaps in %s row were filled from the nearest training row.",
                                     "Gaps in %s rows were filled from the nearest training row.",
                                     facts->n_filled)
                          : ngettext("Gaps in %s row were filled with the training rows’ mean.",
                                     "Gaps in %s rows were filled with the training rows’ mean.",
                                     facts->n_filled),
                      gr_text_count(facts->n_filled).text);
}

void gr_report_problem_notes(GrReport *report, const GrProblemFacts *facts)
{
    g_autofree char *constants = gr_quoted_names(facts->constants);
    g_autofree char *identifiers = gr_quoted_names(facts->identifiers);

    if (*facts->possible_group && !*facts->test_file)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("“%s” seems to name groups of related rows, which makes a random split "
                        "look too good. Choose it as the group to test on unseen groups."),
                      facts->possible_group);
    if (facts->log_target)
        gr_report_say(report, GR_SENTENCE_NOTE, _("The target was modelled on a log scale."));
    note_rows(report, facts);
    if (facts->constants.n > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s was left out, as it never varies.",
                               "%s were left out, as they never vary.", facts->constants.n),
                      constants);
    if (facts->identifiers.n > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s was left out, as it only identifies rows.",
                               "%s were left out, as they only identify rows.",
                               facts->identifiers.n),
                      identifiers);
}
