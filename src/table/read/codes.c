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
    gboolean apart = TRUE;
    for (guint row = 0; row < n && apart; row++) {
        if (values[row] == value) {
            code.count++;
        } else if (!isnan(values[row])) {
            least = MIN(least, values[row]);
            most = MAX(most, values[row]);
            apart = (value < 0 && least >= 0) ||
                    (greatest ? value - most : least - value) > most - least;
        }
    }

    /* It is the only negative value, or farther from the others than they are from each other. */
    if (!apart || (code.count == summary.count && value >= 0))
        return none;
    if (conventional) {
        code.sure = code.count > 1;
        return code;
    }
    /* Not the labels 0 and 1, or −1, 0 and 1. */
    return most > least && most > 1 ? code : none;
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
