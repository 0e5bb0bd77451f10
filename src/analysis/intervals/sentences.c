/* What Class Intervals says. It speaks only of features that beat chance. */

#include "analysis/intervals/labels.h"
#include "analysis/intervals/view.h"
#include "analysis/problem-notes.h"
#include "granule/classes/chance.h"

#include <glib/gi18n.h>

#define MOST_SIGNS 3
#define SURER_BY 0.15
#define MOST_OTHER_CLASSES 6

/* The next feature from *index on that passes both thresholds, or NULL. */
static const GrFeatureView *next_sign(const GrClassView *view, const GPtrArray *features,
                                      guint *index)
{
    while (*index < features->len) {
        const GrFeatureView *feature = features->pdata[(*index)++];
        if (feature->kept && gr_class_view_sign(view, feature) >= 0)
            return feature;
    }
    return NULL;
}

/* The interval where the class leads most; of a category, all levels that it dominates. */
typedef struct {
    int first, last;
    guint rows, inside;
} Sign;

static Sign sign_of(const GrClassView *view, const GrFeatureView *feature)
{
    const GrRanges *ranges = &feature->shape.dominance;
    const int best = gr_class_view_sign(view, feature);
    Sign sign = {best, ranges->places.n > 0 ? (int)ranges->lower.n - 1 : best};

    /* Levels are in order of membership. */
    while (ranges->places.n > 0 && sign.first > 0 &&
           gr_class_view_dominance(view, ranges, sign.first - 1) > 0)
        sign.first--;
    for (int i = sign.first; i <= sign.last; i++) {
        sign.rows += ranges->rows.at[i];
        sign.inside += ranges->inside.at[i];
    }
    return sign;
}

/* The share of the class among the rows of a feature's sign, or among all other rows. */
static double class_share(const GrClassView *view, const GrFeatureView *feature, gboolean within)
{
    const GrRanges *ranges = &feature->shape.dominance;
    const Sign sign = sign_of(view, feature);

    return within ? (double)sign.inside / sign.rows
                  : (double)(ranges->n_inside - sign.inside) / (ranges->n_rows - sign.rows);
}

static char *describe_sign(const GrClassView *view, const GrContrastView *contrast,
                           const GrFeatureView *feature)
{
    const Sign sign = sign_of(view, feature);
    g_autofree char *phrase = gr_interval_phrase(feature->title, feature->column,
                                                 &feature->shape.dominance, sign.first, sign.last);

    /* Translators: worst perimeter of 106 or more: malignant in 87% of 224 rows */
    return g_strdup_printf(ngettext("%s: %s in %s of %s row", "%s: %s in %s of %s rows", sign.rows),
                           phrase, contrast->label,
                           gr_text_percent(class_share(view, feature, TRUE)).text,
                           gr_text_count(sign.rows).text);
}

static guint count_beating_chance(const GPtrArray *features)
{
    guint n = 0;
    for (guint i = 0; i < features->len; i++)
        n += ((GrFeatureView *)features->pdata[i])->finding.p_value < GR_CHANCE_LEVEL;
    return n;
}

static gboolean found_anything(const GrClassView *view)
{
    for (guint i = 0; i < view->n_contrasts; i++)
        if (count_beating_chance(view->contrasts[i].features) + view->contrasts[i].latent->len > 0)
            return TRUE;
    return FALSE;
}

/* Gives the feature that it speaks of, or NULL. */
static const GrFeatureView *say_clearest(GrReport *report, const GrClassView *view,
                                         const GrContrastView *contrast, GrSentenceKind kind,
                                         guint *index)
{
    const GrFeatureView *best = next_sign(view, contrast->features, index);

    if (best) {
        g_autofree char *sign = describe_sign(view, contrast, best);
        /* Translators: a class, a sign such as "age of 60 or more: ill in 87% of 224 rows", and a
         * percentage. */
        gr_report_say(report, kind, _("The clearest sign of %s is %s, against %s of the others."),
                      contrast->label, sign, gr_text_percent(class_share(view, best, FALSE)).text);
    } else if (count_beating_chance(contrast->features) > 0) {
        gr_report_say(report, kind,
                      _("No sign of %s reaches the least stability and membership. Lower them to "
                        "see weaker signs."),
                      contrast->label);
    } else {
        gr_report_say(report, kind,
                      contrast->latent->len > 0
                          ? _("No single feature tells %s from %s better than chance, but a pair "
                              "of them does.")
                          : _("No feature tells %s from %s better than chance."),
                      contrast->label, contrast->rest_label);
    }
    return best;
}

static void say_trust(GrReport *report, const GrContrastView *contrast, const GrFeatureView *best)
{
    const guint n = count_beating_chance(contrast->features);

    gr_report_say(report, GR_SENTENCE_FINDING,
                  _("Its stability, which is 1 when no interval mixes the classes, is %s; shuffled "
                    "classes reach %s."),
                  gr_text_number_apart(best->shape.stability, best->finding.chance, 2).text,
                  gr_text_number_apart(best->finding.chance, best->shape.stability, 2).text);
    if (contrast->features->len > 1)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s of the %s features beats chance (corrected p < 0.05).",
                               "%s of the %s features beat chance (corrected p < 0.05).", n),
                      gr_text_count(n).text, gr_text_count(contrast->features->len).text);
}

/* The next few, and then a narrower sign that is far surer than all of those, if there is one. */
static void say_other_signs(GrReport *report, const GrClassView *view, const GrFeatureView *best,
                            guint index)
{
    const GrContrastView *shown = view->shown;
    const GrFeatureView *feature, *surest = NULL;
    double to_beat = class_share(view, best, TRUE) + SURER_BY;

    for (guint n = 1; (feature = next_sign(view, shown->features, &index)); n++) {
        if (n < MOST_SIGNS) {
            g_autofree char *sign = describe_sign(view, shown, feature);
            /* Translators: a sign such as "age of 60 or more: ill in 87% of 224 rows". */
            gr_report_say(report, GR_SENTENCE_FINDING, _("Another sign is %s."), sign);
            to_beat = fmax(to_beat, class_share(view, feature, TRUE) + SURER_BY);
        } else if (class_share(view, feature, TRUE) > to_beat) {
            to_beat = class_share(view, feature, TRUE);
            surest = feature;
        }
    }
    if (surest) {
        g_autofree char *sign = describe_sign(view, shown, surest);
        gr_report_say(report, GR_SENTENCE_FINDING, _("A surer sign is %s."), sign);
    }
}

static void say_features(GrReport *report, const GrClassView *view)
{
    const GrContrastView *shown = view->shown;
    guint index = 0;
    const GrFeatureView *feature = say_clearest(report, view, shown, GR_SENTENCE_ANSWER, &index);

    if (feature)
        say_trust(report, shown, feature);
    if (feature && view->n_contrasts == 1)
        say_other_signs(report, view, feature, index);
    for (guint i = 0, n = 0; i < view->n_contrasts && n < MOST_OTHER_CLASSES; i++) {
        if (&view->contrasts[i] == shown)
            continue;
        say_clearest(report, view, &view->contrasts[i], GR_SENTENCE_FINDING, &(guint){0});
        n++;
    }
}

static void say_latent(GrReport *report, const GrClassView *view)
{
    const GrContrastView *shown = view->shown;
    const GrFeatureView *best = next_sign(view, shown->latent, &(guint){0});
    const guint n_tried = view->result.n_pairs_tried;

    if (best) {
        g_autofree char *sign = describe_sign(view, shown, best);
        gr_report_say(report, GR_SENTENCE_FINDING, _("The best latent sign is %s."), sign);
    }
    if (n_tried > 0 && shown->latent->len == 0)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            _("No latent feature was found for %s: none of %s products, ratios and "
              "differences does clearly better than both of the features that it is made from."),
            shown->label, gr_text_count(n_tried).text);
}

/* Every figure here comes from choices made without the rows that it is scored on. */
static void say_accuracy(GrReport *report, const GrClassView *view)
{
    const GrContrastView *shown = view->shown;
    const GrNumberText single = gr_text_percent(shown->stored.best_feature_accuracy);
    const GrNumberText paired = gr_text_percent(shown->stored.best_pair_accuracy);
    const GrNumberText estimate = gr_text_percent(view->result.estimate_accuracy);
    const GrNumberText guess = gr_text_percent(1.0 / MAX(view->n_contrasts, 2));

    if (!found_anything(view) || isnan(view->result.estimate_accuracy)) {
        if (view->settings.apply)
            gr_report_say(report, GR_SENTENCE_FINDING,
                          _("The classes given to the new rows may be no better than guesses."));
        return;
    }
    if (shown->latent->len > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("On held-out rows, the best feature finds %s with a balanced accuracy of "
                        "%s, and the best latent feature with %s."),
                      shown->label, single.text, paired.text);
    else if (count_beating_chance(shown->features) > 0)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            _("On held-out rows, the best feature finds %s with a balanced accuracy of %s."),
            shown->label, single.text);
    gr_report_say(report, GR_SENTENCE_FINDING,
                  view->n_contrasts > 1
                      ? _("Over all classes, adding up the best signs (the generalised estimate) "
                          "reaches %s; guessing reaches %s.")
                      : _("Adding up the best signs (the generalised estimate) reaches %s; "
                          "guessing reaches %s."),
                  estimate.text, guess.text);
}

static void note_classes(GrReport *report, const GrClassView *view)
{
    g_autoptr(GPtrArray) counted = g_ptr_array_new_with_free_func(g_free);
    const guint n_unlabelled = view->n_rows - view->facts.n_rows;

    for (gsize i = 0; i < view->result.classes.n; i++)
        g_ptr_array_add(counted, g_strdup_printf(ngettext("%s (%s row)", "%s (%s rows)",
                                                          view->result.sizes.at[i]),
                                                 view->result.classes.at[i],
                                                 gr_text_count(view->result.sizes.at[i]).text));

    g_autofree char *list = gr_text_list(gr_texts_of(counted), MOST_OTHER_CLASSES);
    gr_report_say(report, GR_SENTENCE_NOTE, _("The classes are those of “%s”: %s."),
                  view->facts.target, list);
    if (n_unlabelled > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s row without a class was left out.",
                               "%s rows without a class were left out.", n_unlabelled),
                      gr_text_count(n_unlabelled).text);
}

static void note_split(GrReport *report, const GrProblemFacts *facts)
{
    if (*facts->test_file)
        gr_report_say(report, GR_SENTENCE_NOTE, _("The held-out rows are those of “%s”."),
                      facts->test_file);
    else if (facts->split == GR_SPLIT_GROUP)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("Whole groups of “%s” were held out in turn, and shuffled as one."),
                      facts->split_column);
    else if (facts->split == GR_SPLIT_TIME)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("Later rows were held out, and classified from earlier ones."));
    else
        gr_report_say(report, GR_SENTENCE_NOTE, _("Random rows were held out in turn."));
    gr_report_say(report, GR_SENTENCE_NOTE,
                  _("Balanced accuracy is the share classified rightly, with each class counting "
                    "alike."));
}

static void note_limits(GrReport *report, const GrClassView *view)
{
    const GPtrArray *features = view->shown->features;
    gboolean has_gaps = FALSE;
    guint n_stored = 0;

    for (guint i = 0; i < features->len; i++) {
        const GrFeatureView *feature = features->pdata[i];
        has_gaps |= feature->shape.dominance.n_rows < view->facts.n_rows;
        n_stored += view->measures[feature->formula.first].values != NULL;
    }
    if (has_gaps)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("A feature with gaps is split on the rows that have it."));
    if (view->result.n_sampled < view->facts.n_rows)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("The intervals use all rows; chance levels, accuracies, the latent search "
                        "and the estimate use a sample of %s."),
                      gr_text_count(view->result.n_sampled).text);
    if (view->result.n_pairs_tried > 0 && view->result.n_unpaired > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("The least stable feature (%s) was not paired.",
                               "The %s least stable features were not paired.",
                               view->result.n_unpaired),
                      gr_text_count(view->result.n_unpaired).text);
    if (n_stored < features->len)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("Each row’s intervals are listed for the best %s of the features."),
                      gr_text_count(n_stored).text);
}

void gr_class_add_sentences(GrReport *report, const GrClassView *view)
{
    say_features(report, view);
    say_latent(report, view);
    say_accuracy(report, view);
    note_classes(report, view);
    note_split(report, &view->facts);
    note_limits(report, view);
    gr_report_problem_notes(report, &view->facts);
}
