#include "analysis/forecast/params.h"

#include <glib/gi18n.h>

#define LIVE_NUMBER(member)                                                                        \
    .type = GR_PARAM_REAL, .offset = offsetof(GrForecastSettings, member), .range = {-1e120, 1e120}

static const GrChoice rules[] = {
    {"fuzzy", N_("Fuzzy"),
     N_("The median, with feet set by the lower and the upper half of the readings.")},
    {"range", N_("Range"), N_("The minimum, the mean and the maximum of the readings.")},
    {0},
};

static const GrChoice fills[] = {
    {"nearest", N_("Nearest window"), N_("The last window before it that had readings.")},
    {"mean", N_("Mean"), N_("The mean of all windows before it.")},
    {0},
};

static const GrParam params[] = {
    {
        .key = "column",
        .label = N_("Readings"),
        .help = N_("The column to forecast."),
        .type = GR_PARAM_COLUMN,
        .offset = offsetof(GrForecastSettings, readings.column),
        .flags = GR_PARAM_SUBJECT,
        .unset = N_("The last measurement"),
        .column_types = GR_COLUMN_BIT(GR_COLUMN_NUMBER),
    },
    {
        .key = "ignore",
        .label = N_("Ignored columns"),
        .help = N_("A column to pass over when the readings are not named."),
        .type = GR_PARAM_COLUMNS,
        .offset = offsetof(GrForecastSettings, readings.ignore),
        .flags = GR_PARAM_SHARED | GR_PARAM_HIDDEN,
    },
    {
        .key = "time",
        .label = N_("Time"),
        .help = N_("The column that says when each reading was taken, or two such as a date and a "
                   "time of day. Without any, the rows count in their order."),
        .type = GR_PARAM_COLUMNS,
        .offset = offsetof(GrForecastSettings, readings.time),
        .unset = N_("Found in the table"),
        .column_types = GR_COLUMN_BIT(GR_COLUMN_TIME) | GR_COLUMN_BIT(GR_COLUMN_NUMBER),
    },
    {
        .key = "window",
        .label = N_("Window"),
        .help = N_("The stretch that each range is for: a duration such as 6h, 1d, 1w or 1mo, or a "
                   "number of readings such as 5."),
        .type = GR_PARAM_TEXT,
        .offset = offsetof(GrForecastSettings, window),
        .unset = N_("Suggested"),
    },
    {
        .key = "horizon",
        .label = N_("Windows ahead"),
        .help = N_("How many coming windows to forecast."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrForecastSettings, horizon),
        .fallback = "6",
        .range = {1, 10000},
    },
    {
        .key = "level",
        .label = N_("Share in range"),
        .help = N_("The share of the readings that a range should hold, such as 0.9. A higher "
                   "share gives a wider range; 0 gives none."),
        .type = GR_PARAM_REAL,
        .offset = offsetof(GrForecastSettings, level),
        .flags = GR_PARAM_LIVE,
        .fallback = "0.9",
        .range = {0, GR_MOST_LEVEL},
        .suggested = {0.5, GR_MOST_LEVEL},
    },
    {
        .key = "upper-limit",
        .label = N_("Warn above"),
        .help = N_("A value to watch for, such as 140 for systolic pressure. You are told which "
                   "windows are likely to have a reading above it."),
        LIVE_NUMBER(limits[GR_SIDE_ABOVE]),
        .flags = GR_PARAM_LIVE,
        .unset = N_("None"),
    },
    {
        .key = "lower-limit",
        .label = N_("Warn below"),
        .help = N_("A value to watch for, such as 70 for glucose. You are told which windows are "
                   "likely to have a reading below it."),
        LIVE_NUMBER(limits[GR_SIDE_BELOW]),
        .flags = GR_PARAM_LIVE,
        .unset = N_("None"),
    },
    {
        .key = "models",
        .label = N_("Models"),
        .help = N_("The ways of forecasting to try. The one that did best in the past, or an "
                   "average of the best, is shown."),
        .type = GR_PARAM_CHOICES,
        .offset = offsetof(GrForecastSettings, models),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "gc-svm,last,seasonal,arima,svr,ann",
        .choices = gr_forecaster_choices,
    },
    {
        .key = "compare-windows",
        .label = N_("Compare windows"),
        .help = N_("Also tries shorter and longer windows, to see which can be forecast best."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrForecastSettings, compare),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {
        .key = "rule",
        .label = N_("Granule rule"),
        .help = N_("How a window’s readings become a low, a middle and a high."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrForecastSettings, rule),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "fuzzy",
        .choices = rules,
    },
    {
        .key = "season",
        .label = N_("Season"),
        .help = N_("After how many windows the pattern repeats, such as 7 for days in a week. 1 "
                   "means that it does not."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrForecastSettings, season),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("Found in the data"),
        .range = {1, 100000},
    },
    {
        .key = "fill",
        .label = N_("Empty windows"),
        .help = N_("What stands in for a window with too few readings. Such a window is never "
                   "scored."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(GrForecastSettings, fill),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "nearest",
        .choices = fills,
    },
    {
        .key = "lowest",
        .label = N_("Lowest possible"),
        .help = N_("No reading can be lower, so forecasts and ranges are cut off here."),
        LIVE_NUMBER(possible[GR_SIDE_BELOW]),
        .flags = GR_PARAM_LIVE | GR_PARAM_ADVANCED,
        .unset = N_("0, if none is negative"),
    },
    {
        .key = "highest",
        .label = N_("Highest possible"),
        .help = N_("No reading can be higher, such as 100 for a percentage, so forecasts and "
                   "ranges are cut off here."),
        LIVE_NUMBER(possible[GR_SIDE_ABOVE]),
        .flags = GR_PARAM_LIVE | GR_PARAM_ADVANCED,
        .unset = N_("None"),
    },
    {
        .key = "pool-subjects",
        .label = N_("Join all subjects"),
        .help = N_("Treats a table of several subjects as one series, in which readings of the "
                   "same time are averaged."),
        .type = GR_PARAM_FLAG,
        .offset = offsetof(GrForecastSettings, readings.pool),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "no",
    },
    {
        .key = "shown-window",
        .label = N_("Window to look into"),
        .help = N_("The number of the window whose triangle is drawn over its readings."),
        .type = GR_PARAM_COUNT,
        .offset = offsetof(GrForecastSettings, shown_window),
        .flags = GR_PARAM_LIVE | GR_PARAM_ADVANCED,
        .unset = N_("The last"),
        .range = {1, GR_MOST_WINDOWS},
    },
    {0},
};

const GrParamGroup gr_forecast_params = {.params = params};
