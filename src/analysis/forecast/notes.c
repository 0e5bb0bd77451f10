/* What was done with the data on the way to a forecast. */
#include "analysis/forecast/view.h"
#include "analysis/problem-notes.h"

#include <glib/gi18n.h>

#define note(report, ...) gr_report_say(report, GR_SENTENCE_NOTE, __VA_ARGS__)

/* For a sentence about a count that is left unsaid at 0. */
#define note_count(report, format, n)                                                              \
    ((n) > 0 ? note(report, format, gr_text_count(n).text) : (void)0)

static void note_windows(GrReport *report, const GrForecastView *view)
{
    const GrForecastResult *result = &view->result;
    g_autofree char *size = gr_window_size_text(view->size);
    g_autofree char *columns = gr_quoted_names(view->readings.time_columns);
    const GrNumberText n = gr_text_count(view->n_windows);

    if (view->readings.time_columns.n > 0)
        /* Translators: columns, a count, and a length such as "7 days". */
        note(report, _("The readings were ordered by %s and cut into %s windows of %s."), columns,
             n.text, size);
    else
        note(report,
             _("With no time column, the readings were taken in the file’s order and cut into %s "
               "windows of %s."),
             n.text, size);
    if (result->season > 0)
        note(report, _("The season is %s windows long."), gr_text_count(result->season).text);
    else if (gr_view_track(view, GR_FORECASTER_SEASONAL))
        note(report, _("There is no season, so “Last season” repeats the last window."));
    if (view->n_windows - view->n_filled > GR_MOST_LEARNT_WINDOWS)
        note(report, _("To save time, each model learnt from at most the newest %s windows."),
             gr_text_count(GR_MOST_LEARNT_WINDOWS).text);
}

static void note_choice(GrReport *report, const GrForecastView *view)
{
    const GrIndices shown = view->result.shown;
    guint change = 1;

    if (view->n_tracks > 2)
        note(report,
             _("The model, or average of models, that is shown did best on the %s windows before "
               "the test."),
             gr_text_count(view->result.n_trial).text);
    while (change < shown.n && shown.at[change] == shown.at[0])
        change++;
    if (change < shown.n)
        note(report,
             _("From %u windows ahead, others did better and take over; the scores by windows "
               "ahead name them."),
             change + 1);
}

static void note_omissions(GrReport *report, const GrForecastView *view)
{
    const GrForecastResult *result = &view->result;
    const GrReadings *readings = &view->readings;

    note_count(report,
               ngettext("%s window with too few readings was filled in, and not scored.",
                        "%s windows with too few readings were filled in, and not scored.",
                        view->n_filled),
               view->n_filled);
    note_count(
        report,
        ngettext(
            "%s reading at the end is in a window still under way, which is forecast without it.",
            "%s readings at the end are in a window still under way, which is forecast "
            "without them.",
            result->n_newest),
        result->n_newest);
    note_count(report,
               ngettext("%s reading at the start fills no window and was left out.",
                        "%s readings at the start fill no window and were left out.",
                        result->n_oldest),
               result->n_oldest);
    note_count(report,
               ngettext("%s row that repeats a time was averaged with the first of that time.",
                        "%s rows that repeat a time were averaged with the first of that time.",
                        readings->n_repeats),
               readings->n_repeats);
    note_count(report,
               ngettext("%s row without a reading or a time was left out.",
                        "%s rows without a reading or a time were left out.", readings->n_left_out),
               readings->n_left_out);
}

static void note_cut(GrReport *report, const GrForecastView *view)
{
    gboolean reaches_zero = FALSE;

    for (guint step = 0; step < view->horizon; step++) {
        const GrOutlook outlook = gr_view_coming(view, step);
        reaches_zero |= outlook.triangle.low == 0 || outlook.range.lower == 0;
    }
    if (reaches_zero && isnan(view->settings.possible[GR_SIDE_BELOW]) &&
        view->readings.first_negative >= view->readings.values.n)
        note(report, _("No reading is negative, so the forecasts are cut off at 0."));
}

void gr_forecast_add_notes(GrReport *report, const GrForecastView *view)
{
    note_windows(report, view);
    note_choice(report, view);
    note_omissions(report, view);
    note_cut(report, view);
}
