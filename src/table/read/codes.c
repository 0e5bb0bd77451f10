#include "table/read/codes.h"

#include <math.h>

/* −99, 999, −9.99, −0.99, 9999.9 and so on, and a few that instruments favour. */
static gboolean is_conventional(double value)
{
    if (value == -200 || value == -999.25 || value == -32768)
        return TRUE;

    const GrNumberText spelling = gr_text_exact(fabs(value));
    const char *digits = spelling.text + (g_str_has_prefix(spelling.text, "0.") ? 2 : 0);
    return strspn(digits, "9.") == strlen(digits) && strlen(digits) >= 2 &&
           (value < 0 || value >= 999);
}

GrCode gr_code_find(const double *values, guint n, GrColumnSummary summary, gboolean greatest)
{
    const GrCode none = {NAN, 0, FALSE};
    const double value = greatest ? summary.max : summary.min;
    const gboolean conventional = summary.count > 0 && is_conventional(value);

    if (!conventional && (greatest || (value != 0 && value != -1 && value != -9)))
        return none;

    GrCode code = {value, 0, FALSE};
    double least = INFINITY, most = -INFINITY;
    for (guint row = 0; row < n; row++) {
        const double other = values[row] == value ? NAN : values[row];
        code.count += values[row] == value;
        least = other < least ? other : least;
        most = other > most ? other : most;
    }

    const gboolean has_others = code.count < summary.count;
    const gboolean only_negative = value < 0 && least >= 0;
    const gboolean far = has_others && (greatest ? value - most : least - value) > most - least;
    if (conventional) {
        code.sure = code.count > 1;
        return only_negative || far ? code : none;
    }
    /* Not the labels 0 and 1, or −1, 0 and 1. */
    return most > least && most > 1 && (only_negative || far) ? code : none;
}

guint gr_code_erase(double *values, guint n, double code)
{
    guint count = 0;

    for (guint row = 0; row < n; row++) {
        if (values[row] == code) {
            values[row] = NAN;
            count++;
        }
    }
    return count;
}
