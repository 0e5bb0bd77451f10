#include "base/text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

static GrNumberText with_digits(double number, int digits)
{
    GrNumberText result;
    char format[16];

    g_snprintf(format, sizeof format, "%%.%dg", digits);
    g_ascii_formatd(result.text, sizeof result.text, format, number);
    return result;
}

GrNumberText gr_text_exact(double number)
{
    GrNumberText result = with_digits(number, DBL_DIG);
    for (int digits = DBL_DIG + 1;
         digits <= DBL_DECIMAL_DIG && g_ascii_strtod(result.text, NULL) != number; digits++)
        result = with_digits(number, digits);
    return result;
}

GrNumberText gr_text_number(double number, int digits)
{
    if (isnan(number))
        return (GrNumberText){"–"};
    if (number == 0)
        return (GrNumberText){"0"};

    /* Counted after rounding, or 999.7 would come out as 1e+03. */
    const double whole_digits = floor(log10(fabs(number) + 0.5)) + 1;
    const GrNumberText plain = whole_digits > digits && whole_digits <= 12
                                   ? with_digits(round(number), (int)whole_digits)
                                   : with_digits(number, digits);

    GrNumberText result = {{0}};
    for (const char *letter = plain.text; *letter; letter++)
        g_strlcat(result.text, *letter == '-' ? "−" : (char[]){*letter, 0}, sizeof result.text);
    return result;
}

GrNumberText gr_text_number_apart(double number, double other, int digits)
{
    while (digits < DBL_DECIMAL_DIG && number != other &&
           g_str_equal(gr_text_number(number, digits).text, gr_text_number(other, digits).text))
        digits++;
    return gr_text_number(number, digits);
}

GrNumberText gr_text_percent(double share)
{
    if (isnan(share))
        return gr_text_number(share, 1);

    const double percent = 100 * share;
    const double whole = round(percent);
    const GrNumberText number = whole == 100 ? gr_text_number_apart(percent, 100, 3)
                                             : gr_text_number(whole == 0 ? percent : whole, 1);
    GrNumberText result;
    /* Translators: a percentage */
    g_snprintf(result.text, sizeof result.text, _("%s%%"), number.text);
    return result;
}

GrNumberText gr_text_count(guint64 count)
{
    GrNumberText result;

    if (count < 1000)
        g_snprintf(result.text, sizeof result.text, "%u", (guint)count);
    else
        /* Translators: thousands, your thousands mark, and the last three digits. Decimals keep
         * their point in every language, so the mark cannot be a point. */
        g_snprintf(result.text, sizeof result.text, _("%s,%03u"), gr_text_count(count / 1000).text,
                   (guint)(count % 1000));
    return result;
}

gboolean gr_text_is_number(const char *text)
{
    char *end = NULL;
    return isfinite(g_ascii_strtod(text, &end)) && end != text && !*end;
}

GDateTime *gr_date_time_new(double seconds)
{
    return fabs(seconds) < 1e12 ? g_date_time_new_from_unix_utc((gint64)floor(seconds)) : NULL;
}

char *gr_file_display_name(GFile *file)
{
    g_autofree char *name = g_file_get_basename(file);
    return g_filename_display_name(name ? name : "");
}

char *gr_text_join(GrTexts texts, const char *separator)
{
    GString *joined = g_string_new(NULL);
    for (gsize i = 0; i < texts.n; i++)
        g_string_append_printf(joined, "%s%s", i > 0 ? separator : "", texts.at[i]);
    return g_string_free(joined, FALSE);
}

char *gr_text_list(GrTexts texts, gsize most)
{
    if (texts.n < 2)
        return gr_text_join(texts, "");

    const gsize n_leading = texts.n > most ? most : texts.n - 1;
    g_autofree char *leading = gr_text_join((GrTexts){texts.at, n_leading}, ", ");
    if (texts.n > most)
        /* Translators: a list, and how many of its items are left unnamed */
        return g_strdup_printf(ngettext("%s and %s more", "%s and %s more", texts.n - most),
                               leading, gr_text_count(texts.n - most).text);
    /* Translators: the end of a list */
    return g_strdup_printf(_("%s and %s"), leading, texts.at[n_leading]);
}

gboolean gr_texts_contain(GrTexts texts, const char *text)
{
    for (gsize i = 0; i < texts.n; i++)
        if (g_str_equal(texts.at[i], text))
            return TRUE;
    return FALSE;
}

GrTexts gr_texts_of(const GPtrArray *array)
{
    return (GrTexts){(const char *const *)array->pdata, array->len};
}
