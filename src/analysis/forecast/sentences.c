/* The answer, and how far to trust it. */
#include "analysis/forecast/view.h"

#include <glib/gi18n.h>

#define LIKELY 0.5
#define MOST_STRETCHES 4

/* A gain below this share of the error is no gain. */
#define LEAST_GAIN 0.02

/* A range that holds so much less than its level is called too narrow. */
#define MOST_SHORTFALL 0.05

static char *with_unit(const GrForecastView *view, GrNumberText number)
{
    return g_strconcat(number.text, *view->readings.unit ? "\u00a0" : "", view->readings.unit,
                       NULL);
}

/* With digits enough to show the width of the range to about a tenth. */
static GrNumberText bound_text(double value, double width)
{
    const double digits = floor(log10(fabs(value))) - floor(log10(width)) + 2;
    return gr_text_number(value, isfinite(digits) ? CLAMP(digits, 3, 10) : 4);
}

typedef struct {
    char *period, *lower, *upper, *mid;
    gboolean calibrated, single;
} Words;

static void words_clear(Words *words)
{
    g_free(words->period);
    g_free(words->lower);
    g_free(words->upper);
    g_free(words->mid);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Words, words_clear)

static Words word_step(const GrForecastView *view, guint step)
{
    const GrOutlook outlook = gr_view_coming(view, step);
    const gboolean calibrated = !isnan(outlook.range.lower);
    const GrInterval range =
        calibrated ? outlook.range : (GrInterval){outlook.triangle.low, outlook.triangle.high};
    const double width = range.upper - range.lower;

    return (Words){gr_view_period_text(view, outlook.start, outlook.end),
                   g_strdup(bound_text(range.lower, width).text),
                   with_unit(view, bound_text(range.upper, width)),
                   g_strdup(bound_text(outlook.triangle.mid, width).text),
                   calibrated,
                   width == 0};
}

static gboolean beats_last(const GrForecastView *view, const GrTrack *track)
{
    return gr_track_errors(track, GR_N_VERTICES).mae < (1 - LEAST_GAIN) * view->last_mae;
}

/* Empty when the forecast beats repeating the last window, or no other model was tried. */
static const char *caveat(const GrForecastView *view)
{
    gboolean any_beats = FALSE;

    for (guint i = 0; i < view->n_tracks; i++)
        any_beats |= beats_last(view, &view->tracks[i]);
    if (view->n_tracks == 1 || beats_last(view, view->tracks))
        return "";
    if (any_beats)
        return _("This forecast did no better than repeating the last window.");
    return _("No model did clearly better than repeating the last window.");
}

static void say_answer(GrReport *report, const GrForecastView *view)
{
    const GrReadings *readings = &view->readings;
    g_auto(Words) words = word_step(view, 0);
    g_autofree char *name =
        readings->n_subjects > 0
            /* Translators: the readings of one subject, such as “Pressure” (ID 17). */
            ? g_strdup_printf(_("“%s” (%s %s)"), readings->name, readings->subject_column,
                              readings->subject)
            : g_strdup_printf(_("“%s”"), readings->name);
    g_autofree char *answer = NULL;

    if (words.single)
        /* Translators: the next window, such as "May 2024" or "readings 5 to 9", a column and a
         * value. */
        answer = g_strdup_printf(_("For %s, the forecast of %s is %s."), words.period, name,
                                 words.upper);
    else if (words.calibrated)
        answer =
            /* Translators: the next window, a percentage, a column and three values. */
            g_strdup_printf(_("For %s, expect %s of the readings of %s to lie between %s and %s, "
                              "typically %s."),
                            words.period, gr_text_percent(view->settings.level).text, name,
                            words.lower, words.upper, words.mid);
    else
        answer = g_strdup_printf(_("For %s, the forecast of %s runs from %s to %s, typically %s."),
                                 words.period, name, words.lower, words.upper, words.mid);
    gr_report_say(report, GR_SENTENCE_ANSWER, "%s%s%s", answer, *caveat(view) ? " " : "",
                  caveat(view));
}

static void say_further(GrReport *report, const GrForecastView *view)
{
    guint n_ranges = 0;

    while (n_ranges < view->horizon && !isnan(gr_view_coming(view, n_ranges).range.lower))
        n_ranges++;

    const guint last = n_ranges > 0 ? n_ranges - 1 : view->horizon - 1;
    g_auto(Words) words = word_step(view, last);
    if (last > 0 && words.single)
        gr_report_say(report, GR_SENTENCE_FINDING, _("Further ahead, for %s, it is %s."),
                      words.period, words.upper);
    else if (last > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Further ahead, for %s, it is %s to %s, typically %s."), words.period,
                      words.lower, words.upper, words.mid);
    if (view->settings.level == 0 || n_ranges == view->horizon)
        return;
    if (n_ranges == 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("There are too few past windows to calibrate a %s range, so this is the "
                        "triangle alone, which promises no share of the readings. A shorter window "
                        "or a lower share may do."),
                      gr_text_percent(view->settings.level).text);
    else
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("Too few forecasts could be checked further ahead to calibrate a range, so "
                        "later windows have the triangle alone."));
}

static gboolean is_likely(const GrForecastView *view, guint step, GrSide side)
{
    const GrOutlook outlook = gr_view_coming(view, step);
    const double limit = view->settings.limits[side];

    if (!isnan(outlook.chances[side]))
        return outlook.chances[side] >= LIKELY;
    return side == GR_SIDE_BELOW ? outlook.triangle.low < limit : outlook.triangle.high > limit;
}

/* The runs of windows that are likely to cross, as a list; empty when there are none. */
static char *list_crossings(const GrForecastView *view, GrSide side)
{
    g_autoptr(GPtrArray) stretches = g_ptr_array_new_with_free_func(g_free);

    for (guint first = 0, end; first < view->horizon; first = end + 1) {
        for (end = first; end < view->horizon && is_likely(view, end, side);)
            end++;
        if (end > first)
            g_ptr_array_add(stretches,
                            gr_view_period_text(view, view->result.coming_starts.at[first],
                                                view->result.coming_ends.at[end - 1]));
    }
    return stretches->len > 0 ? gr_text_list(gr_texts_of(stretches), MOST_STRETCHES) : g_strdup("");
}

static void say_limit(GrReport *report, const GrForecastView *view, GrSide side)
{
    const gboolean below = side == GR_SIDE_BELOW;
    g_autofree char *limit = with_unit(view, gr_text_number(view->settings.limits[side], DBL_DIG));
    g_autofree char *crossings = list_crossings(view, side);
    g_autoptr(GString) text = g_string_new(NULL);
    GrOutlook riskiest = gr_view_coming(view, 0);

    for (guint step = 1; step < view->n_tested; step++)
        if (gr_view_coming(view, step).chances[side] > riskiest.chances[side])
            riskiest = gr_view_coming(view, step);
    if (*crossings)
        g_string_printf(
            text,
            /* Translators: a value, and a list of periods such as "3 May 2024 to 9 May 2024". */
            below ? _("A reading below %s is likely in each window of %s.")
                  : _("A reading above %s is likely in each window of %s."),
            limit, crossings);
    else
        g_string_printf(text,
                        below ? _("No coming window is likely to have a reading below %s.")
                              : _("No coming window is likely to have a reading above %s."),
                        limit);

    g_autofree char *period = gr_view_period_text(view, riskiest.start, riskiest.end);
    g_string_append_c(text, ' ');
    if (isnan(riskiest.chances[side]))
        g_string_append(text, _("That goes by the triangles alone, as there are too few past "
                                "windows to tell the chances."));
    else if (riskiest.chances[side] < 0.01)
        g_string_append(text, _("No past forecast was that far out."));
    else
        g_string_append_printf(text, _("The chance is highest for %s, at about %s."), period,
                               gr_text_percent(riskiest.chances[side]).text);
    gr_report_say(report, GR_SENTENCE_FINDING, "%s", text->str);
}

static void say_record(GrReport *report, const GrForecastView *view)
{
    const gsize n_scored = view->result.scored.n;
    const double mae = gr_track_errors(view->tracks, GR_N_VERTICES).mae;
    const double held = gr_view_coverage(view, view->tracks[0].coverage, 0);
    g_autofree char *leader = gr_view_model_text(view, 0);
    g_autofree char *miss = with_unit(view, gr_text_number(mae, 3));

    gr_report_say(report, GR_SENTENCE_FINDING,
                  /* Translators: a count, a model or several joined by +, and two errors. */
                  _("In a test on the newest %s windows, each forecast from earlier ones, the mean "
                    "error of %s was %s, against %s for repeating the last window."),
                  gr_text_count(n_scored).text, leader, miss,
                  gr_text_number(view->last_mae, 3).text);
    if (!isnan(held))
        gr_report_say(
            report, GR_SENTENCE_FINDING,
            held < view->settings.level - MOST_SHORTFALL
                ? _("In that test, the %s ranges held only %s of the readings, so the coming "
                    "ones may be too narrow.")
                : _("In that test, the %s ranges held %s of the readings."),
            gr_text_percent(view->settings.level).text, gr_text_percent(held).text);
    else if (!isnan(gr_view_coming(view, 0).range.lower))
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("The series is too short to test the range itself, so take it as rough."));
}

static gboolean say_comparison(GrReport *report, const GrForecastView *view, GError **error)
{
    double least = INFINITY;
    g_autofree char *best = NULL;

    for (guint i = 0; i < view->result.rivals.n; i++) {
        GrWindowSize size;
        GrRival rival;

        if (!gr_view_rival(view, i, &rival, &size, error))
            return FALSE;
        if (rival.relative_mae < least) {
            least = rival.relative_mae;
            g_free(best);
            best = gr_window_size_text(size);
        }
    }
    if (best)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      /* Translators: a length such as "7 days", and a number. */
                      _("Of the windows compared, those of %s are forecast best: the error is %s "
                        "times that of repeating the last one."),
                      best, gr_text_number(least, 2).text);
    return TRUE;
}

gboolean gr_forecast_add_sentences(GrReport *report, const GrForecastView *view, GError **error)
{
    const GrReadings *readings = &view->readings;

    say_answer(report, view);
    if (readings->n_subjects > 0)
        gr_report_say(report, GR_SENTENCE_FINDING,
                      _("“%s” tells %s subjects apart, so only the one with the most readings was "
                        "forecast. Pick another with the row filter on the Data page, or with "
                        "--filter \"%s=…\"."),
                      readings->subject_column, gr_text_count(readings->n_subjects).text,
                      readings->subject_column);
    say_further(report, view);
    for (GrSide side = GR_N_SIDES; side-- > 0;)
        if (!isnan(view->settings.limits[side]))
            say_limit(report, view, side);
    say_record(report, view);
    return say_comparison(report, view, error);
}
