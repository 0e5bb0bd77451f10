#include "analysis/prototypes/stability-report.h"

#include "analysis/sheet.h"

#include <glib/gi18n.h>

#define CLEAR_LEAD 0.05     /* over the shuffled table */
#define MANY_COINCIDING 0.5 /* of a count's fits */
#define MOST_RANGES 8

static const double *curve_of(const GrStability *study, GrReals values, gsize curve)
{
    return values.at + curve * study->n_counts;
}

static gboolean coincides(const GrStability *study, guint count)
{
    return study->coinciding.at[count] >= MANY_COINCIDING;
}

static gboolean is_stable(const GrStability *study, guint count)
{
    return study->means.at[count] > GR_STABLE;
}

static gboolean is_like_shuffled(const GrStability *study, guint count)
{
    return is_stable(study, count) &&
           study->means.at[count] <
               curve_of(study, study->means, GR_CURVE_SHUFFLED)[count] + CLEAR_LEAD;
}

static gboolean was_lowered(const GrStability *study, guint count)
{
    return study->fuzzifiers.at[count] < 2;
}

/* The numbers of clusters of which something holds, as "2–5 and 8"; NULL for none. */
static char *list_counts(const GrStability *study, gboolean (*holds)(const GrStability *, guint))
{
    g_autoptr(GPtrArray) ranges = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < study->n_counts; i++) {
        const guint first = study->least_clusters + i;
        if (!holds(study, i))
            continue;
        while (i + 1 < study->n_counts && holds(study, i + 1))
            i++;
        const guint last = study->least_clusters + i;
        g_ptr_array_add(ranges, first == last ? g_strdup_printf("%u", first)
                                              : g_strdup_printf("%u–%u", first, last));
    }
    return ranges->len > 0 ? gr_text_list(gr_texts_of(ranges), MOST_RANGES) : NULL;
}

static void say_answer(GrReport *report, const GrStability *study)
{
    g_autofree char *stable = list_counts(study, is_stable);
    guint best = 0;

    for (guint i = 1; i < study->n_counts; i++)
        if (study->means.at[i] > study->means.at[best])
            best = i;
    if (stable)
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      /* Translators: numbers of clusters, such as "2–5 and 8", and a percentage. */
                      _("The prototypes are stable with %s clusters: different subsets of the rows "
                        "agree on more than %s of their labels."),
                      stable, gr_text_percent(GR_STABLE).text);
    else
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("The prototypes are not stable: subsets of the rows agree on at most %s of "
                        "their labels, when the number of clusters is %u."),
                      gr_text_percent(study->means.at[best]).text, study->least_clusters + best);
}

static void say_findings(GrReport *report, const GrStability *study)
{
    const guint last = study->n_counts - 1;
    g_autofree char *like_shuffled = list_counts(study, is_like_shuffled);
    g_autofree char *coinciding = list_counts(study, coincides);

    gr_report_say(report, GR_SENTENCE_FINDING,
                  _("A label is a prototype’s rank among the others in one column, such as lowest "
                    "in weight."));
    if (like_shuffled)
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            _("With %s clusters the table is about as stable when each column is shuffled, "
              "so there stability is no evidence of groups."),
            like_shuffled);
    if (last > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("At the most clusters tried, %u, subsets agree on %s of their labels, "
                        "against %s for the shuffled table."),
                      study->least_clusters + last, gr_text_percent(study->means.at[last]).text,
                      gr_text_percent(curve_of(study, study->means, GR_CURVE_SHUFFLED)[last]).text);
    if (coinciding)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("With %s clusters some prototypes usually coincide, so their labels are "
                        "partly noise. A lower fuzzifier or fewer clusters would part them."),
                      coinciding);
}

static void say_notes(GrReport *report, const GrStability *study)
{
    const guint n_rows = study->subset_rows.at[GR_CURVE_TABLE];
    g_autofree char *lowered = list_counts(study, was_lowered);

    gr_report_say(report, GR_SENTENCE_NOTE,
                  ngettext("Each subset has %s row.", "Each subset has %s rows.", n_rows),
                  gr_text_count(n_rows).text);
    if (study->capped)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      _("To save time, subsets were kept smaller than the sampling rate asks, "
                        "which tends to understate stability."));
    if (lowered && isnan(gr_fit_settings(report->settings, 1).fuzzifier))
        gr_report_say(
            report, GR_SENTENCE_NOTE,
            _("With %s clusters the fuzzifier was lowered, to keep the prototypes apart."),
            lowered);
}

void gr_stability_add_sentences(GrReport *report, const GrStability *study)
{
    if (study->finished) {
        say_answer(report, study);
        say_findings(report, study);
    } else {
        gr_report_say(report, GR_SENTENCE_ANSWER, _("Comparing subsets of the rows…"));
    }
    say_notes(report, study);
}

static void add_curve(GrPanel *panel, const GrStability *study, guint curve, GrLayer layer)
{
    const double *means = curve_of(study, study->means, curve);
    const double *deviations = curve_of(study, study->deviations, curve);
    double counts[GR_MOST_CLUSTERS];
    double lows[GR_MOST_CLUSTERS];
    double highs[GR_MOST_CLUSTERS];

    for (guint i = 0; i < study->n_counts; i++) {
        const double spread = isnan(deviations[i]) ? 0 : deviations[i];
        counts[i] = study->least_clusters + i;
        lows[i] = means[i] - MIN(spread, means[i]);
        highs[i] = means[i] + MIN(spread, 1 - means[i]);
    }
    layer.n = study->n_counts;
    layer.x = counts;
    layer.y = means;
    layer.low = lows;
    layer.high = highs;
    gr_panel_add(panel, &layer);
}

/* NAN until the study has something on this curve. */
static double count_stable(const GrStability *study, guint curve)
{
    const double *means = curve_of(study, study->means, curve);
    guint n_stable = 0;

    for (guint i = 0; i < study->n_counts; i++)
        n_stable += means[i] > GR_STABLE;
    return isnan(means[0]) ? NAN : (double)n_stable;
}

static void add_sweep(GrReport *report, const GrStability *study)
{
    double rates[GR_N_SWEPT_RATES];
    double counts[GR_N_SWEPT_RATES];

    for (guint i = 0; i < GR_N_SWEPT_RATES; i++) {
        rates[i] = gr_stability_swept_rate(GR_CURVE_SWEPT + i);
        counts[i] = count_stable(study, GR_CURVE_SWEPT + i);
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"rates", _("Stability against the sampling rate"),
                            _("How many of the numbers of clusters are stable when each subset has "
                              "this share of the rows."),
                            .aspect = 0.45, .legend = GR_LEGEND_NONE});
    GrPanel *panel = gr_figure_add_panel(
        figure,
        &(GrPanel){.x = {_("Sampling rate"), GR_SCALE_PERCENT, .min = 0.03, .max = 1.07},
                   .y = {_("Stable numbers of clusters"), GR_SCALE_WHOLE, .from_zero = TRUE}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BARS, "stable", _("Stable"), 0, .n = GR_N_SWEPT_RATES,
                                   .x = rates, .y = counts});
}

void gr_stability_add_figures(GrReport *report, const GrStability *study)
{
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"stability", _("Stability against the number of clusters"),
                            _("Stability is the share of labels on which the prototypes of two "
                              "subsets agree; the tint is one standard deviation over the repeats. "
                              "Few clusters agree by chance, as the shuffled table shows."),
                            .aspect = 0.55});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Clusters"), GR_SCALE_WHOLE, .min = study->least_clusters - 0.5,
                                 .max = study->least_clusters + study->n_counts - 0.5},
                           .y = {_("Stability"), .min = 0, .max = 1.04}});

    add_curve(panel, study, GR_CURVE_TABLE,
              (GrLayer){GR_LAYER_LINE, "table", _("This table"), 0, .markers = TRUE});
    add_curve(panel, study, GR_CURVE_SHUFFLED,
              (GrLayer){GR_LAYER_LINE, "shuffled", _("Shuffled"), GR_LOOK_MUTED, .markers = TRUE});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RULE_Y, "stable", _("Stable above this"), GR_LOOK_INK,
                                   .n = 1, .y = &(double){GR_STABLE}});
    if (study->n_curves > GR_CURVE_SWEPT)
        add_sweep(report, study);
}

GrTable *gr_stability_table(const GrStability *study)
{
    static const GrHeading headings[] = {
        GR_EXACT_HEADING("clusters", N_("Clusters")),
        GR_ESTIMATE_HEADING("mean", N_("Stability")),
        GR_ESTIMATE_HEADING("sd", N_("Deviation")),
        GR_ESTIMATE_HEADING("shuffled", N_("Shuffled")),
        GR_EXACT_HEADING("fuzzifier", N_("Fuzzifier")),
        GR_PERCENT_HEADING("coinciding", N_("Fits that coincide")),
        {0},
    };
    GrSheet *sheet = gr_sheet_new(headings);

    for (guint i = 0; i < study->n_counts; i++) {
        gr_sheet_number(sheet, study->least_clusters + i);
        gr_sheet_number(sheet, study->means.at[i]);
        gr_sheet_number(sheet, study->deviations.at[i]);
        gr_sheet_number(sheet, curve_of(study, study->means, GR_CURVE_SHUFFLED)[i]);
        gr_sheet_number(sheet, study->fuzzifiers.at[i]);
        gr_sheet_number(sheet, study->coinciding.at[i]);
    }
    return gr_sheet_finish(sheet);
}

GrTable *gr_stability_sweep_table(const GrStability *study)
{
    static const GrHeading headings[] = {
        GR_PERCENT_HEADING("rate", N_("Sampling rate")),
        GR_EXACT_HEADING("rows", N_("Rows")),
        GR_EXACT_HEADING("stable", N_("Stable numbers of clusters")),
        {0},
    };
    GrSheet *sheet = gr_sheet_new(headings);

    for (guint curve = GR_CURVE_SWEPT; curve < study->n_curves; curve++) {
        gr_sheet_number(sheet, gr_stability_swept_rate(curve));
        gr_sheet_number(sheet, study->subset_rows.at[curve]);
        gr_sheet_number(sheet, count_stable(study, curve));
    }
    return gr_sheet_finish(sheet);
}
