/* Subscripts, superscripts and Greek letters, typed as in LaTeX. */
#include "figure/edit.h"

/* In Unicode's order, which has the final sigma before the usual one. */
static const char *const greek[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",   "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",    "rho",   "varsigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega",
};

static const struct {
    const char *name;
    gunichar sign;
} signs[] = {{"times", 0xd7}, {"pm", 0xb1},   {"degree", 0xb0},
             {"cdot", 0xb7},  {"le", 0x2264}, {"ge", 0x2265}};

const char *gr_greek_name(gunichar letter)
{
    return letter >= 0x3b1 && letter - 0x3b1 < G_N_ELEMENTS(greek) ? greek[letter - 0x3b1] : NULL;
}

static gunichar letter_named(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(greek); i++)
        if (g_ascii_tolower(*name) == *greek[i] && g_str_equal(name + 1, greek[i] + 1))
            return g_ascii_isupper(*name) ? g_unichar_toupper(0x3b1 + i) : 0x3b1 + i;
    for (gsize i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_str_equal(name, signs[i].name))
            return signs[i].sign;
    return 0;
}

static gboolean replace_name(const GMatchInfo *match, GString *result, gpointer unused)
{
    g_autofree char *whole = g_match_info_fetch(match, 0);
    const gunichar letter = letter_named(whole + 1);

    if (letter)
        g_string_append_unichar(result, letter);
    else
        g_string_append(result, whole);
    return FALSE;
}

static gboolean replace_script(const GMatchInfo *match, GString *result, gpointer unused)
{
    g_autofree char *mark = g_match_info_fetch(match, 1);
    g_autofree char *inner = g_match_info_fetch(match, 2);
    g_autoptr(GString) text = g_string_new(inner);

    if (*mark == '^')
        g_string_replace(text, "-", "−", 0);
    g_string_append_printf(result, *mark == '_' ? GR_SUBSCRIPT("%s") : GR_SUPERSCRIPT("%s"),
                           text->str);
    return FALSE;
}

char *gr_text_from_typed(const char *typed)
{
    g_autoptr(GRegex) names = g_regex_new("\\\\[A-Za-z]+", 0, 0, NULL);
    g_autoptr(GRegex) scripts = g_regex_new("([_^])\\{([^{}]*)\\}", 0, 0, NULL);
    g_autofree char *lettered =
        g_regex_replace_eval(names, typed, -1, 0, 0, replace_name, NULL, NULL);

    return g_regex_replace_eval(scripts, lettered, -1, 0, 0, replace_script, NULL, NULL);
}

char *gr_text_to_typed(const char *text)
{
    GString *typed = g_string_new(NULL);
    gboolean open = FALSE;

    for (; text && *text; text++) {
        const gboolean down = g_str_has_prefix(text, GR_LINE_DOWN);
        if (down || g_str_has_prefix(text, GR_LINE_UP)) {
            g_string_append(typed, open ? "}" : down ? "_{" : "^{");
            open = !open;
            text += strlen(GR_LINE_DOWN) - 1;
        } else {
            g_string_append_c(typed, *text);
        }
    }
    return g_string_free(typed, FALSE);
}
