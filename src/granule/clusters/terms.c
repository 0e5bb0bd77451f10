#include "granule/clusters/terms.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>

const GrParamGroup gr_term_params = {
    .params = (const GrParam[]){
        [GR_DESCRIPTORS] =
            {
                .key = "descriptor",
                .label = N_("Words for values"),
                .help = N_("A word for labels, with its shape as pairs of a position (0 for the "
                           "lowest label, 1 for the highest) and a degree: “high=0.5:0,1:1”. Those "
                           "given replace low, intermediate and high; name one alone to keep it."),
                .type = GR_PARAM_TEXTS,
                .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
            },
        [GR_QUANTIFIERS] =
            {
                .key = "quantifier",
                .label = N_("Words for amounts"),
                .help = N_("A word for a number of attributes, with its shape as pairs of a "
                           "position (0 for one attribute, 1 for all) and a degree: "
                           "“most=0.5:0,1:1”. Those given replace few, half and most; name one "
                           "alone to keep it."),
                .type = GR_PARAM_TEXTS,
                .offset = sizeof(GrTexts),
                .flags = GR_PARAM_LIVE | GR_PARAM_HIDDEN,
            },
        {0},
    }};

static const GrChoice usual_names[GR_N_TERM_KINDS][GR_N_USUAL_TERMS] = {
    {{"low", N_("low")}, {"intermediate", N_("intermediate")}, {"high", N_("high")}},
    {{"few", N_("a few")}, {"half", N_("around half")}, {"most", N_("most")}},
};

GrTerms gr_terms_usual(GrTermKind kind)
{
    GrTerms terms = {kind,
                     GR_N_USUAL_TERMS,
                     {{"", 2, {{0, 1}, {0.5, 0}}},
                      {"", 3, {{0, 0}, {0.5, 1}, {1, 0}}},
                      {"", 2, {{0.5, 0}, {1, 1}}}}};

    for (guint i = 0; i < terms.n; i++)
        g_strlcpy(terms.at[i].name, usual_names[kind][i].id, sizeof terms.at[i].name);
    return terms;
}

int gr_terms_find_usual(const GrTerms *terms, guint term)
{
    for (int i = 0; i < GR_N_USUAL_TERMS; i++)
        if (g_str_equal(terms->at[term].name, usual_names[terms->kind][i].id))
            return i;
    return -1;
}

const char *gr_terms_wording(const GrTerms *terms, guint term)
{
    const int usual = gr_terms_find_usual(terms, term);
    return usual < 0 ? terms->at[term].name : _(usual_names[terms->kind][usual].label);
}

/* A usual term's wording stands for it; with `as_shown`, in the user's language. Settings are read
 * without that, or one language's own word could turn into another's usual term. */
static gboolean name_term(GrTerms *terms, guint term, const char *name, gboolean as_shown,
                          GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_utf8_make_valid(name, -1));
    const char *id = trimmed;

    if (!*trimmed || g_utf8_strlen(trimmed, -1) > GR_MOST_TERM_LETTERS)
        return gr_fail(error, GR_ERROR_SETTING, _("A term needs a name of 1 to %d letters."),
                       GR_MOST_TERM_LETTERS);
    for (guint i = 0; i < GR_N_USUAL_TERMS; i++) {
        const GrChoice *usual = &usual_names[terms->kind][i];
        if (g_str_equal(trimmed, usual->label) ||
            (as_shown && g_str_equal(trimmed, _(usual->label))))
            id = usual->id;
    }
    for (guint i = 0; i < terms->n; i++)
        if (i != term && g_str_equal(id, terms->at[i].name))
            return gr_fail(error, GR_ERROR_SETTING,
                           _("Two terms are called “%s”. Give each its own name."), trimmed);
    g_strlcpy(terms->at[term].name, id, sizeof terms->at[term].name);
    return TRUE;
}

gboolean gr_terms_rename(GrTerms *terms, guint term, const char *name, GError **error)
{
    return name_term(terms, term, name, TRUE, error);
}

static gboolean parse_share(char *text, double least, double *share)
{
    *share = g_ascii_strtod(text, NULL);
    return gr_text_is_number(g_strstrip(text)) && *share >= least && *share <= 1;
}

static gboolean parse_points(const char *text, GrTerm *term)
{
    g_auto(GStrv) pairs = g_strsplit(text, ",", -1);

    term->n_points = g_strv_length(pairs);
    if (term->n_points < 2 || term->n_points > GR_MOST_TERM_POINTS)
        return FALSE;
    for (guint i = 0; i < term->n_points; i++) {
        g_auto(GStrv) pair = g_strsplit(pairs[i], ":", -1);
        GrTermPoint *point = &term->points[i];
        if (g_strv_length(pair) != 2 ||
            !parse_share(pair[0], i > 0 ? point[-1].position : 0, &point->position) ||
            !parse_share(pair[1], 0, &point->degree))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_term(GrTerms *terms, const char *text, GError **error)
{
    const char *shape = strrchr(text, '=');
    g_autofree char *name = shape ? g_strndup(text, shape - text) : g_strdup(text);

    if (terms->n == GR_MOST_TERMS)
        return gr_fail(error, GR_ERROR_SETTING, _("%s: give at most %d terms."),
                       _(gr_term_params.params[terms->kind].label), GR_MOST_TERMS);

    const guint term = terms->n++;
    if (!name_term(terms, term, name, FALSE, error))
        return FALSE;

    const int usual = gr_terms_find_usual(terms, term);
    if (!shape && usual >= 0)
        terms->at[term] = gr_terms_usual(terms->kind).at[usual];
    else if (!shape || !parse_points(shape + 1, &terms->at[term]))
        return gr_fail(
            error, GR_ERROR_SETTING,
            _("“%s” is not a term. Write a name and 2 to %d pairs of a position and a "
              "degree, each from 0 to 1, with the positions in order: “high=0.5:0,1:1”."),
            text, GR_MOST_TERM_POINTS);
    return TRUE;
}

gboolean gr_terms_read(const GrRecord *settings, GrTermKind kind, GrTerms *terms, GError **error)
{
    GrTexts texts[GR_N_TERM_KINDS];

    gr_settings_read(settings, &gr_term_params, texts);
    *terms = texts[kind].n > 0 ? (GrTerms){kind} : gr_terms_usual(kind);
    for (gsize i = 0; i < texts[kind].n; i++)
        if (!add_term(terms, texts[kind].at[i], error))
            return FALSE;
    return TRUE;
}

static GPtrArray *spell_terms(const GrTerms *terms)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);

    for (const GrTerm *term = terms->at; term < terms->at + terms->n; term++) {
        GString *text = g_string_new(term->name);
        for (guint i = 0; i < term->n_points; i++)
            g_string_append_printf(text, "%c%s:%s", i == 0 ? '=' : ',',
                                   gr_text_exact(term->points[i].position).text,
                                   gr_text_exact(term->points[i].degree).text);
        g_ptr_array_add(texts, g_string_free(text, FALSE));
    }
    return texts;
}

void gr_terms_write(GrRecord **settings, const GrTerms *terms)
{
    const GrTerms usual = gr_terms_usual(terms->kind);
    g_autoptr(GPtrArray) texts = spell_terms(terms);
    g_autoptr(GPtrArray) usual_texts = spell_terms(&usual);
    const GrValue value = GR_TEXTS(texts->pdata, texts->len);
    const gboolean is_usual = gr_value_equal(value, GR_TEXTS(usual_texts->pdata, usual_texts->len));

    gr_record_put(settings, gr_term_params.params[terms->kind].key, is_usual ? GR_NO_VALUE : value);
}

double gr_term_degree(const GrTerm *term, double position)
{
    const GrTermPoint *first = term->points;
    const GrTermPoint *last = first + term->n_points - 1;
    const double place = CLAMP(position, 0, 1);
    double degree = place <= first->position  ? first->degree
                    : place >= last->position ? last->degree
                                              : 0;

    /* On an upright edge the higher end counts. */
    for (const GrTermPoint *from = first; from < last; from++) {
        const GrTermPoint *to = from + 1;
        const double width = to->position - from->position;
        if (place < from->position || place > to->position)
            continue;
        const double along =
            width > 0 ? (place - from->position) / width : to->degree > from->degree;
        degree = MAX(degree, from->degree * (1 - along) + to->degree * along);
    }
    return degree;
}
