#include "figure/ticks.h"

#include "base/text.h"

#include <glib/gi18n.h>

/* A multiple of 1, 2 or 5 times a power of ten. */
typedef struct {
    int digit, exponent;
} Step;

static double size_of(Step step)
{
    return step.digit * pow(10, step.exponent);
}

static Step next_step(Step step)
{
    return step.digit == 5 ? (Step){1, step.exponent + 1}
                           : (Step){step.digit == 1 ? 2 : 5, step.exponent};
}

static double first_multiple(double min, double size)
{
    return ceil(min / size - 1e-9);
}

static double count_multiples(GrRange range, double size)
{
    return floor(range.max / size + 1e-9) - first_multiple(range.min, size) + 1;
}

static Step choose_step(GrRange range, guint most, gboolean whole)
{
    const int exponent = (int)floor(log10(range.max / 2 - range.min / 2) - log10(most));
    Step step = {1, whole ? MAX(exponent, 0) : exponent};

    while (count_multiples(range, size_of(step)) > most && isfinite(size_of(next_step(step))))
        step = next_step(step);
    return step;
}

GrNumberText gr_number_with_decimals(double value, int decimals)
{
    char format[16], digits[40];
    GrNumberText text;

    g_snprintf(format, sizeof format, "%%.%df", MAX(decimals, 0));
    g_ascii_formatd(digits, sizeof digits, format, fabs(value));
    g_snprintf(text.text, sizeof text.text, "%s%s", value < 0 ? "−" : "", digits);
    return text;
}

static void label_power(GrTick *tick, const char *factor, int exponent)
{
    g_snprintf(tick->text, sizeof tick->text, "%s%s10" GR_SUPERSCRIPT("%s"), factor,
               *factor ? "×" : "", gr_number_with_decimals(exponent, 0).text);
}

/* All of an axis's labels take the form that its largest value needs. */
static void label_number(GrTick *tick, double value, double largest, Step step)
{
    const int magnitude = (int)floor(log10(largest) + 1e-9);

    if (magnitude >= 6 || magnitude < -3) {
        if (value == 0)
            g_strlcpy(tick->text, "0", sizeof tick->text);
        else
            label_power(
                tick,
                gr_number_with_decimals(value / pow(10, magnitude), magnitude - step.exponent).text,
                magnitude);
    } else if (magnitude >= 4 && step.exponent >= 0) {
        g_snprintf(tick->text, sizeof tick->text, "%s%s", value < 0 ? "−" : "",
                   gr_text_count((guint64)round(fabs(value))).text);
    } else {
        g_strlcpy(tick->text, gr_number_with_decimals(value, -step.exponent).text,
                  sizeof tick->text);
    }
}

static void add_round_numbers(GArray *ticks, GrRange range, GrAxisScale scale, guint most)
{
    const Step step = choose_step(range, most, scale == GR_SCALE_WHOLE);
    const double size = size_of(step), first = first_multiple(range.min, size);
    const int n = (int)MIN(count_multiples(range, size), most);
    const double largest = size * MAX(1, MAX(fabs(first), fabs(first + n - 1)));

    for (int i = 0; i < n; i++) {
        GrTick tick = {.value = (first + i) * size};
        if (scale == GR_SCALE_PERCENT && largest < 1e300) {
            GrTick number;
            label_number(&number, 100 * tick.value, 100 * largest,
                         (Step){step.digit, step.exponent + 2});
            g_snprintf(tick.text, sizeof tick.text, _("%s%%"), number.text);
        } else {
            label_number(&tick, tick.value, largest, step);
        }
        g_array_append_val(ticks, tick);
    }
}

/* Labels the multiples of each `stride`-th power of ten whose digit is among `digits`. */
static guint add_powers(GArray *ticks, GrRange range, const char *digits, int stride)
{
    const int first = (int)floor(log10(range.min)), last = (int)floor(log10(range.max) + 1e-9);
    const gboolean plain = first >= -4 && last <= 4;
    const int last_digit = last - first <= 7 ? 9 : 1;
    guint n_labelled = 0;

    g_array_set_size(ticks, 0);
    for (int exponent = first; exponent <= last; exponent++) {
        for (int digit = 1; digit <= last_digit; digit++) {
            GrTick tick = {.value = size_of((Step){digit, exponent})};
            const gboolean labelled = exponent % stride == 0 && strchr(digits, '0' + digit);
            if (tick.value / range.min < 1 - 1e-9 || tick.value / range.max > 1 + 1e-9 ||
                (!labelled && last - first > 30))
                continue;
            if (labelled && plain)
                g_strlcpy(tick.text, gr_number_with_decimals(tick.value, -exponent).text,
                          sizeof tick.text);
            else if (labelled)
                label_power(&tick, digit > 1 ? gr_number_with_decimals(digit, 0).text : "",
                            exponent);
            n_labelled += labelled;
            g_array_append_val(ticks, tick);
        }
    }
    return n_labelled;
}

static void add_logarithmic(GArray *ticks, GrRange range, guint most)
{
    const guint n_fine = add_powers(ticks, range, "125", 1);

    if (n_fine < 3 && range.max / range.min < 100) {
        g_array_set_size(ticks, 0);
        add_round_numbers(ticks, range, GR_SCALE_LINEAR, most);
    } else if (n_fine > MIN(most, 8)) {
        for (Step stride = {1, 0}; add_powers(ticks, range, "1", (int)size_of(stride)) > most;)
            stride = next_step(stride);
    }
}

GArray *gr_ticks_new(const GrMap *map, guint most)
{
    const GrRange range = {map->min, map->max};
    GArray *ticks =
        map->scale == GR_SCALE_TIME && !map->empty ? gr_time_ticks_new(range, most) : NULL;
    if (ticks)
        return ticks;

    ticks = g_array_new(FALSE, FALSE, sizeof(GrTick));
    if (map->empty)
        return ticks;
    if (map->scale == GR_SCALE_LOG)
        add_logarithmic(ticks, range, most);
    else
        add_round_numbers(ticks, range, map->scale, most);
    return ticks;
}
