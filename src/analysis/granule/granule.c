/* The Granule page: the justifiable interval of one column. */

#include "analysis/analysis.h"
#include "analysis/granule/curves.h"
#include "analysis/sheet.h"
#include "base/error.h"
#include "numeric/sort.h"
#include "table/prepare/roles.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_BINS 60
#define TRADE_OFF_POINTS 80

/* Its struct is one `const char *`. */
static const GrParamGroup column_params = {
    .params = (const GrParam[]){
        {
            .key = "column",
            .label = N_("Column"),
            .help = N_("The column whose values the interval describes."),
            .type = GR_PARAM_COLUMN,
            .flags = GR_PARAM_SUBJECT,
            .unset = N_("The last number column"),
            .column_types = GR_COLUMN_BIT(GR_COLUMN_NUMBER),
        },
        {0},
    }};

typedef struct {
    const char *column;
    guint n_missing;
    GrReals sorted;
    GrRecord *granule;
} Result;

static const GrField result_fields[] = {GR_FIELD(Result, column),
                                        GR_FIELD(Result, n_missing),
                                        GR_FIELD(Result, sorted),
                                        GR_FIELD(Result, granule),
                                        {0}};

static gboolean check_column(const GrColumn *column, GError **error)
{
    if (column->type != GR_COLUMN_NUMBER)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” does not hold numbers, so it has no interval. Choose a number "
                         "column."),
                       column->name);
    if (column->summary.count == 0)
        return gr_fail(error, GR_ERROR_DATA, _("“%s” has no values. Choose another column."),
                       column->name);
    return TRUE;
}

static const GrColumn *find_column(const GrTable *table, const GrRecord *settings, GError **error)
{
    const char *name = NULL;

    gr_settings_read(settings, &column_params, &name);
    return name ? gr_table_find(table, name, error) : gr_roles_target(table, NULL, error);
}

static GrRecord *compute(const GrTable *table, const GrRecord *settings, GrJob *job, GError **error)
{
    const GrColumn *column = find_column(table, settings, error);
    GrGranuleSettings chosen;

    gr_settings_read(settings, &gr_granule_params, &chosen);
    if (!column || !check_column(column, error))
        return NULL;

    g_autofree double *values = g_new(double, column->summary.count);
    GrReals sorted = {values, 0};
    for (guint row = 0; row < column->n_rows; row++)
        if (!isnan(column->values[row]))
            values[sorted.n++] = column->values[row];
    gr_sort(values, sorted.n);

    g_autofree char *title = gr_column_title(column);
    g_autoptr(GrRecord) granule = gr_granule_fit(sorted, chosen.centre);
    return gr_record_pack(result_fields,
                          &(Result){title, column->summary.missing, sorted, granule});
}

/* A result at the chosen α. */
typedef struct {
    Result result;
    GrGranuleSettings settings;
    GrGranule granule;
    GrInterval interval;
    double min, max, coverage, specificity;
} View;

static gboolean view_init(View *view, const GrReport *report, GError **error)
{
    if (!gr_record_unpack(report->result, result_fields, &view->result, error) ||
        !gr_record_require(view->result.sorted.n > 0, error) ||
        !gr_granule_unpack(view->result.granule, &view->granule, error))
        return FALSE;

    const GrReals sorted = view->result.sorted;
    gr_settings_read(report->settings, &gr_granule_params, &view->settings);
    view->interval = gr_granule_interval(&view->granule, view->settings.alpha);
    view->min = sorted.at[0];
    view->max = sorted.at[sorted.n - 1];
    view->coverage = gr_interval_coverage(view->interval, sorted);
    view->specificity = gr_interval_specificity(view->interval, view->min, view->max);
    return TRUE;
}

static void add_sentences(GrReport *report, const View *view)
{
    const GrInterval interval = view->interval;

    if (view->min == view->max) {
        gr_report_say(report, GR_SENTENCE_ANSWER, _("Every value of “%s” is %s."),
                      view->result.column, gr_text_number(view->min, DBL_DIG).text);
    } else {
        gr_report_say(report, GR_SENTENCE_ANSWER,
                      _("%s of the values of “%s” lie from %s to %s, an interval that spans %s of "
                        "their range."),
                      gr_text_percent(view->coverage).text, view->result.column,
                      gr_text_number_apart(interval.lower, interval.upper, 4).text,
                      gr_text_number_apart(interval.upper, interval.lower, 4).text,
                      gr_text_percent(1 - view->specificity).text);
        gr_report_say(report, GR_SENTENCE_FINDING,
                      view->settings.centre == GR_CENTRE_MEAN
                          ? _("That is the best balance of coverage and narrowness around the "
                              "mean, %s, at α = %s. A lower α covers more; a higher one is "
                              "narrower.")
                          : _("That is the best balance of coverage and narrowness around the "
                              "median, %s, at α = %s. A lower α covers more; a higher one is "
                              "narrower."),
                      gr_text_number_apart(view->granule.centre, interval.upper, 4).text,
                      gr_text_number(view->settings.alpha, 3).text);
    }
    if (view->result.n_missing > 0)
        gr_report_say(report, GR_SENTENCE_NOTE,
                      ngettext("%s row without a value was left out.",
                               "%s rows without a value were left out.", view->result.n_missing),
                      gr_text_count(view->result.n_missing).text);
}

/* 1, 2 or 5 times a power of ten, so that rounded data fall evenly into the bins. */
static double round_bin_width(double least)
{
    const double power = pow(10, floor(log10(least)));
    const double digit = least / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static void add_histogram(GrReport *report, const View *view)
{
    const GrReals sorted = view->result.sorted;
    const double n_wanted = CLAMP(3 * cbrt(sorted.n), 6, MOST_BINS - 2);
    const double least_width = view->max / n_wanted - view->min / n_wanted;
    const double width = least_width > 0 ? round_bin_width(least_width) : 1;
    /* A value on an edge belongs to the bin above, though rounding may have put it just under. */
    const double first = floor(view->min / width + 1e-9);
    double middles[MOST_BINS];
    double counts[MOST_BINS];
    gsize n = 0;

    for (gsize counted = 0; counted < sorted.n && n < MOST_BINS; n++) {
        const gsize below = gr_sorted_count_below(sorted, (first + n + 1 - 1e-9) * width);
        middles[n] = (first + n + 0.5) * width;
        counts[n] = below - counted;
        counted = below;
    }

    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"histogram", _("The interval among the values"),
                            _("Each bar counts the rows with values in its stretch. The shaded "
                              "part is the interval."),
                            .aspect = 0.45});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {view->result.column},
                           .y = {_("Rows"), GR_SCALE_WHOLE, .from_zero = TRUE}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_SPAN_X, "interval", _("Interval"), .look = 0, .n = 1,
                                   .low = &view->interval.lower, .high = &view->interval.upper});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_BARS, "values", _("Values"), GR_LOOK_MUTED,
                                   .width = width, .n = n, .x = middles, .y = counts});
    gr_panel_add(panel,
                 &(GrLayer){GR_LAYER_RULE_X, "centre",
                            view->settings.centre == GR_CENTRE_MEAN ? _("Mean") : _("Median"),
                            GR_LOOK_INK, .n = 1, .x = &view->granule.centre});
}

static void add_trade_off(GrReport *report, const View *view)
{
    double coverage[TRADE_OFF_POINTS + 1];
    double specificity[TRADE_OFF_POINTS + 1];
    double alphas[TRADE_OFF_POINTS + 1] = {view->settings.alpha, 0};
    GrNumberText texts[TRADE_OFF_POINTS + 1];
    const char *picks[TRADE_OFF_POINTS + 1];

    for (guint i = 2; i <= TRADE_OFF_POINTS; i++)
        alphas[i] = round(5 * pow(2000, (i - 2.0) / (TRADE_OFF_POINTS - 2))) / 100;
    gr_sort(alphas, G_N_ELEMENTS(alphas));
    for (guint i = 0; i <= TRADE_OFF_POINTS; i++) {
        const GrInterval interval = gr_granule_interval(&view->granule, alphas[i]);
        coverage[i] = gr_interval_coverage(interval, view->result.sorted);
        specificity[i] = gr_interval_specificity(interval, view->min, view->max);
        texts[i] = gr_text_exact(alphas[i]);
        picks[i] = texts[i].text;
    }

    g_autofree char *now =
        g_strdup_printf(_("α = %s"), gr_text_number(view->settings.alpha, 3).text);
    GrFigure *figure = gr_report_add_figure(
        report, &(GrFigure){"trade-off", _("Coverage against specificity"),
                            _("What α trades. Specificity here means narrowness, not the "
                              "true-negative rate."),
                            .hint = _("Click the curve to choose its α."), .aspect = 0.5});
    GrPanel *panel = gr_figure_add_panel(
        figure, &(GrPanel){.x = {_("Specificity (narrowness)"), .min = 0, .max = 1},
                           .y = {_("Coverage"), .min = 0, .max = 1}});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_LINE, "alphas", _("α from 0 to 100"), .look = 0,
                                   .n = G_N_ELEMENTS(alphas), .x = specificity, .y = coverage,
                                   .pick_key = "alpha", .picks = picks});
    gr_panel_add(panel, &(GrLayer){GR_LAYER_RINGS, "now", now, GR_LOOK_INK, .n = 1,
                                   .x = &view->specificity, .y = &view->coverage});
}

static GrTable *build_table(const GrReport *report, GError **error)
{
    static const GrHeading headings[] = {
        GR_ESTIMATE_HEADING("lower", N_("Lower bound")),
        GR_ESTIMATE_HEADING("centre", N_("Centre")),
        GR_ESTIMATE_HEADING("upper", N_("Upper bound")),
        GR_ESTIMATE_HEADING("coverage", N_("Coverage")),
        GR_ESTIMATE_HEADING("specificity", N_("Specificity")),
        GR_ESTIMATE_HEADING("q", N_("Q")),
        {0},
    };
    View view;

    if (!view_init(&view, report, error))
        return NULL;

    GrSheet *sheet = gr_sheet_new(headings);
    gr_sheet_number(sheet, view.interval.lower);
    gr_sheet_number(sheet, view.granule.centre);
    gr_sheet_number(sheet, view.interval.upper);
    gr_sheet_number(sheet, view.coverage);
    gr_sheet_number(sheet, view.specificity);
    gr_sheet_number(sheet, view.coverage * view.specificity);
    return gr_sheet_finish(sheet);
}

static gboolean present(GrReport *report, GError **error)
{
    View view;

    if (!view_init(&view, report, error))
        return FALSE;

    add_sentences(report, &view);
    add_histogram(report, &view);
    GrFigure *curves = gr_report_add_figure(
        report, &(GrFigure){"bounds", _("How each bound is chosen"),
                            _("Moving a bound outward covers more values (cov) but is less "
                              "specific (sp). The bound sits where their product V is highest."),
                            .share_y = TRUE});
    gr_figure_add_bound_curves(curves, &view.granule, view.result.sorted, view.settings.alpha);
    add_trade_off(report, &view);
    gr_report_add_table(report, &(GrReportTable){"granule", _("Interval"), TRUE, build_table});
    return TRUE;
}

const GrAnalysis gr_granule_analysis = {
    .id = "granule",
    .title = N_("Granule"),
    .question = N_("Which range do the values of a column justify?"),
    .method = N_("The interval follows the principle of justifiable granularity. Each bound b "
                 "maximises the product of the share of values between the centre m and b, and the "
                 "specificity exp(−α·|b − m|/|z − m|), where z is the farthest value on that side. "
                 "The maximum was found exactly, among the values themselves."),
    .citation = GR_GRANULE_CITATION,
    .icon = "granary-granule-symbolic",
    .instant = TRUE,
    .groups = (const GrParamGroup *const[]){&column_params, &gr_granule_params, NULL},
    .find_subject = find_column,
    .compute = compute,
    .present = present,
};
