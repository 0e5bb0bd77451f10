#include "table/read/number.h"

/* So many always fit 64 bits. */
#define MOST_DIGITS 19

static inline gboolean is_digit(char letter)
{
    return (guchar)(letter - '0') < 10;
}

const double gr_powers_of_ten[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};

/* Those of five that fit 64 bits. */
static const guint64 powers_of_five[] = {1,
                                         5,
                                         25,
                                         125,
                                         625,
                                         3125,
                                         15625,
                                         78125,
                                         390625,
                                         1953125,
                                         9765625,
                                         48828125,
                                         244140625,
                                         1220703125,
                                         6103515625,
                                         30517578125,
                                         152587890625,
                                         762939453125,
                                         3814697265625,
                                         19073486328125,
                                         95367431640625,
                                         476837158203125,
                                         2384185791015625,
                                         11920928955078125,
                                         59604644775390625,
                                         298023223876953125,
                                         1490116119384765625,
                                         7450580596923828125};

static inline double power_of_two(int exponent)
{
    const guint64 bits = (guint64)(exponent + DBL_MAX_EXP - 1) << (DBL_MANT_DIG - 1);
    double power = 0;

    memcpy(&power, &bits, sizeof power);
    return power;
}

/* digits × 10^exponent, in whole numbers and so rounded only once; NAN if they would be too big. */
static double scale(guint64 digits, int exponent)
{
    if (digits == 0)
        return 0;
    if (ABS(exponent) >= (int)G_N_ELEMENTS(powers_of_five))
        return NAN;
    const guint64 power = powers_of_five[ABS(exponent)];
    if (exponent >= 0)
        return (double)((unsigned __int128)digits * power) * power_of_two(exponent);

    /* The quotient has 62 or 63 bits. A remainder sets its last, which then tips a tie. */
    const int shift = 62 + __builtin_clzll(digits) - __builtin_clzll(power);
    const unsigned __int128 dividend = (unsigned __int128)digits << shift;
    const guint64 quotient = dividend / power;
    const gboolean inexact = quotient * power != (guint64)dividend;
    return (double)(gint64)(quotient | inexact) * power_of_two(exponent - shift);
}

static inline const char *take_exponent(const char *at, int *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;

    const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
    guint64 size = 0;
    const char *end = gr_take_digits(digits, &size);
    if (end == digits || end - digits > 4)
        return at;
    *exponent = at[1] == '-' ? -(int)size : (int)size;
    return end;
}

static inline void put(GrCell *cell, GrSpelling spelling, double value)
{
    cell->spellings |= GR_SPELLING_BIT(spelling);
    cell->values[spelling] = value;
}

double gr_convert_long(const char *first, const char *last, guint64 digits, int n_fraction)
{
    int exponent = 0;

    if (*take_exponent(last, &exponent))
        return NAN;
    const gboolean fits =
        last - first <= MOST_DIGITS || last - first - (gssize)strspn(first, "0.,") <= MOST_DIGITS;
    double value = fits ? scale(digits, exponent - n_fraction) : NAN;
    if (isnan(value)) {
        g_autofree char *pointed = g_strdelimit(g_strdup(first), ",", '.');
        value = g_ascii_strtod(pointed, NULL);
    }
    return isinf(value) ? NAN : value;
}

/* Only known codes, since any three capitals might start a label such as ABC123. */
static const char *take_currency(const char *at, GrCell *cell)
{
    static const char *const codes[] = {"USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR",
                                        "CAD", "AUD", "US$", "R$",  "A$",  "C$"};
    gsize length = 0;

    if (*at && g_unichar_type(g_utf8_get_char(at)) == G_UNICODE_CURRENCY_SYMBOL)
        length = g_utf8_next_char(at) - at;
    for (gsize i = 0; i < G_N_ELEMENTS(codes) && length == 0; i++)
        if (*at == codes[i][0] && g_str_has_prefix(at, codes[i]))
            length = strlen(codes[i]);
    if (length == 0 || cell->unit.text[0])
        return at;
    g_strlcpy(cell->unit.text, at, length + 1);
    cell->traits |= GR_CELL_CURRENCY;
    return at + length;
}

/* What is left after the digits. Letters that touch them, as in 3A or 2nd, mostly make a label. */
static gboolean take_unit(const char *at, gboolean spaced, GrCell *cell)
{
    static const char *const touching[] = {
        "kg", "g",  "mg", "km",  "m",  "cm",  "mm",  "nm",   "ml", "mL", "ms", "s",  "min",
        "h",  "Hz", "kW", "kWh", "lb", "ppm", "m/s", "km/h", "µg", "µm", "μg", "μm", NULL};
    const gunichar first = g_utf8_get_char(at);
    const gboolean symbol = first == '%' || first == 0x2030 || first == 0xB0 || first == 0x2103;

    if (cell->unit.text[0] || strlen(at) >= sizeof cell->unit.text || strpbrk(at, " ,;|\t\r\n"))
        return FALSE;
    if (!symbol && !(spaced ? g_unichar_isalpha(first) : g_strv_contains(touching, at)))
        return FALSE;
    g_strlcpy(cell->unit.text, at, sizeof cell->unit.text);
    return TRUE;
}

/* Copies digits without their thousands marks. FALSE unless these stand where they should: before
 * the last three digits, and then every three or, as in India, every two. */
static gboolean ungroup(const char *at, const char *end, char decimal, char *bare)
{
    const char *first = at;
    char group_mark = 0;
    gsize run = 0;

    for (; at < end && *at != decimal; at++) {
        if (is_digit(*at)) {
            *bare++ = *at;
            run++;
            continue;
        }
        const gboolean fits = group_mark
                                  ? *at == group_mark && (run == 3 || (run == 2 && *at == ','))
                                  : run >= 1 && run <= 3 && *first != '0';
        if (!fits)
            return FALSE;
        group_mark = *at;
        run = 0;
    }
    if (group_mark && run != 3)
        return FALSE;
    memcpy(bare, at, end - at);
    bare[end - at] = 0;
    return TRUE;
}

static const char *end_of_digits(const char *at)
{
    while (is_digit(*at) || (*at && strchr(".,' ", *at) && is_digit(at[1])))
        at++;
    return at;
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

static const char *take_sign(const char *at, int *sign)
{
    if (*sign != 0 || (*at != '-' && *at != '+'))
        return at;
    *sign = *at == '-' ? -1 : 1;
    return skip_spaces(at + 1);
}

void gr_cell_read_number(const char *text, GrCell *cell)
{
    const gboolean bracketed = *text == '(';
    int sign = bracketed ? -1 : 0, exponent = 0;

    const char *first = take_sign(text + bracketed, &sign);
    first = take_sign(skip_spaces(take_currency(first, cell)), &sign);
    const char *last = end_of_digits(first);
    if (last == first)
        return;

    const char *at = take_exponent(last, &exponent);
    /* Fortran's 1.0D+03 */
    if (at == last && *at == 'D' && (at[1] == '+' || at[1] == '-') && is_digit(at[2]) &&
        is_digit(at[3])) {
        take_exponent((char[5 + GR_FIELD_SLACK]){'E', at[1], at[2], at[3]}, &exponent);
        at += 4;
    }
    if (*at == '-')
        at = take_sign(at, &sign);
    at = take_currency(skip_spaces(at), cell);
    if (bracketed && at[0] == '%' && at[1] == ')' && take_unit("%", FALSE, cell))
        at++;
    if (bracketed && *at++ != ')')
        return;
    at = skip_spaces(at);
    if (*at && (strstr(last, "  ") || !take_unit(at, at[-1] == ' ', cell)))
        return;

    for (GrSpelling spelling = GR_SPELLING_POINT; spelling <= GR_SPELLING_COMMA; spelling++) {
        char bare[128];
        GrCell plain = {0};
        if (!ungroup(first, last, spelling == GR_SPELLING_POINT ? '.' : ',', bare))
            continue;
        if (exponent != 0)
            g_snprintf(bare + strlen(bare), 8, "e%d", exponent);
        if (gr_cell_read_bare_number(bare, &plain))
            put(cell, spelling, sign < 0 ? -plain.values[spelling] : plain.values[spelling]);
    }
}
