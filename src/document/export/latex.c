#include "document/export/latex.h"

#include "figure/edit.h"

/* A bracket or a star at the start of a row would be taken by the line break before it. */
static const struct {
    gunichar letter;
    const char *latex;
} spellings[] = {
    {'\\', "\\textbackslash{}"},
    {'~', "\\textasciitilde{}"},
    {'^', "\\textasciicircum{}"},
    {'<', "\\textless{}"},
    {'>', "\\textgreater{}"},
    {'|', "\\textbar{}"},
    {'[', "{[}"},
    {'*', "{*}"},
    {'`', "\\textasciigrave{}"},
    {'"', "\\texttt{\"}"},
    {0x2212, "$-$"},
    {0x2264, "$\\leq$"},
    {0x2265, "$\\geq$"},
    {0x2260, "$\\neq$"},
    {0x2248, "$\\approx$"},
    {0x221e, "$\\infty$"},
    {0x221a, "$\\surd$"},
    {0x2032, "$'$"},
    {0x2009, "\\,"},
    {0x202f, "\\,"},
    {0x3bf, "o"},
    {0x207b, "$^{-}$"},
    {0x2070, "$^{0}$"},
};

/* The Greek capitals that LaTeX has no command for look like these Latin ones. */
static const char greek_capitals[] = "AB..EZH.IK.MN.O.P..T..X..";

static gboolean append_symbol(GString *latex, gunichar letter)
{
    const char *greek = gr_greek_name(g_unichar_tolower(letter));

    for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (spellings[i].letter == letter) {
            g_string_append(latex, spellings[i].latex);
            return TRUE;
        }
    }
    if (greek && letter >= 0x391 && letter <= 0x3a9 && greek_capitals[letter - 0x391] != '.')
        g_string_append_c(latex, greek_capitals[letter - 0x391]);
    else if (greek)
        g_string_append_printf(latex, "$\\%c%s$",
                               g_unichar_isupper(letter) ? g_ascii_toupper(*greek) : *greek,
                               greek + 1);
    else if (letter >= 0x2080 && letter <= 0x2089)
        g_string_append_printf(latex, "$_{%u}$", letter - 0x2080);
    else if (letter >= 0x2074 && letter <= 0x2079)
        g_string_append_printf(latex, "$^{%u}$", letter - 0x2070);
    else
        return FALSE;
    return TRUE;
}

void gr_latex_append(GString *latex, const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar letter = g_utf8_get_char(text);

        if (strchr("_%&#${}", *text))
            g_string_append_printf(latex, "\\%c", *text);
        else if (text[0] == '-' && text[1] == '-')
            g_string_append(latex, "-{}");
        else if (!append_symbol(latex, letter))
            g_string_append_unichar(latex, g_unichar_iscntrl(letter) ? ' ' : letter);
    }
}

void gr_latex_append_number(GString *latex, const char *number)
{
    g_auto(GStrv) parts = g_regex_split_simple("e(\\+|−)0*([0-9]+)", number, 0, 0);

    gr_latex_append(latex, parts[0]);
    if (parts[1])
        g_string_append_printf(latex, "${}\\times10^{%s%s}$", parts[1][0] == '+' ? "" : "-",
                               parts[2]);
}
