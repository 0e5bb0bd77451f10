#include "app/plot/page-form.h"

#include "figure/export.h"

#include <glib/gi18n.h>

#define MM_PER_INCH 25.4

enum {
    AUTOMATIC,
    COLUMN,
    BETWEEN,
    PAGE,
    CUSTOM
};

static const GrChoice sizes[] = {
    {"automatic", N_("Automatic"), NULL},
    {"column", N_("One column"), NULL},
    {"between", N_("One and a half columns"), NULL},
    {"page", N_("Whole page"), NULL},
    {"custom", N_("Custom"), NULL},
    {0},
};

static const GrChoice units[] = {{"mm", N_("Millimetres"), NULL}, {"in", N_("Inches"), NULL}, {0}};

static const GrParam own_params[] = {
    {"size", N_("Size"), N_("One of the publisher’s widths, or your own."), GR_PARAM_CHOICE,
     .fallback = "automatic", .choices = sizes},
    {"unit", N_("Unit"), N_("For the width and the height."), GR_PARAM_CHOICE, .fallback = "mm",
     .choices = units},
    {0},
};

static const struct {
    const char *key, *inch_key;
} lengths[] = {{"width", "width-inches"}, {"height", "height-inches"}};

static const GrParam *find_param(const char *key)
{
    return gr_settings_find_param(
        (const GrParamGroup *[]){&gr_export_params, &(GrParamGroup){.params = own_params}, NULL},
        key);
}

static double rounded(double length)
{
    return round(1000 * length) / 1000;
}

static void add_length(GArray *params, gsize index)
{
    GrParam metric = *find_param(lengths[index].key), imperial = metric;

    metric.shown_when.key = imperial.shown_when.key = "unit";
    metric.shown_when.id = "mm";
    imperial.shown_when.id = "in";
    imperial.key = lengths[index].inch_key;
    imperial.unit = N_("in");
    imperial.range = (GrRange){ceil(10 * metric.range.min / MM_PER_INCH) / 10,
                               floor(metric.range.max / MM_PER_INCH)};
    g_array_append_val(params, metric);
    g_array_append_val(params, imperial);
}

const GrParamGroup *const *gr_page_form_groups(void)
{
    static const char *const before[] = {"journal", "format", "size"};
    static const char *const after[] = {"unit",       "dpi",       "font",      "font-size",
                                        "line-width", "greyscale", "grid-lines"};
    static GrParamGroup group;
    static const GrParamGroup *const groups[] = {&group, NULL};

    if (!group.params) {
        GArray *params = g_array_new(TRUE, TRUE, sizeof(GrParam));
        for (gsize i = 0; i < G_N_ELEMENTS(before); i++)
            g_array_append_vals(params, find_param(before[i]), 1);
        for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++)
            add_length(params, i);
        for (gsize i = 0; i < G_N_ELEMENTS(after); i++)
            g_array_append_vals(params, find_param(after[i]), 1);
        group.params = (const GrParam *)g_array_free(params, FALSE);
    }
    return groups;
}

static GrValue width_of(int size, const GrRecord *settings)
{
    const GrJournal *journal = &gr_journals[gr_export_options(settings).journal];
    const double between =
        journal->between > 0 ? journal->between : round((journal->column + journal->page) / 2);

    return size == AUTOMATIC ? GR_NO_VALUE
                             : GR_REAL(size == COLUMN ? journal->column
                                       : size == PAGE ? journal->page
                                                      : between);
}

static int size_of(const GrRecord *settings)
{
    int size = AUTOMATIC;
    while (size < CUSTOM &&
           !gr_value_equal(gr_record_get(settings, "width"), width_of(size, settings)))
        size++;
    return size;
}

GrRecord *gr_page_form_fill(const GrRecord *settings, gboolean inches)
{
    GrRecord *form = gr_record_with(settings, "format", GR_TEXT(gr_export_extension(settings)));

    gr_record_put(&form, "size", GR_TEXT(sizes[size_of(settings)].id));
    gr_record_put(&form, "unit", GR_TEXT(units[inches].id));
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        const GrValue length = gr_record_get(settings, lengths[i].key);
        if (length.type)
            gr_record_put(&form, lengths[i].inch_key, GR_REAL(rounded(length.real / MM_PER_INCH)));
    }
    return form;
}

/* A publisher is a preset: it brings its own format, type and widths. */
static void follow_journal(GrRecord **settings, int size)
{
    static const char *const own[] = {"format", "dpi", "font-size", "line-width"};

    for (gsize i = 0; i < G_N_ELEMENTS(own); i++)
        gr_record_put(settings, own[i], GR_NO_VALUE);
    if (size != CUSTOM)
        gr_record_put(settings, "width", width_of(size, *settings));
}

GrRecord *gr_page_form_read(const GrRecord *settings, const GrRecord *shown,
                            const GrRecord *changed, gboolean *inches)
{
    GrRecord *result = gr_record_ref(settings);

    for (const GrParam *param = gr_page_form_groups()[0]->params; param->key; param++) {
        const GrValue value = gr_record_get(changed, param->key);
        if (gr_value_equal(value, gr_record_get(shown, param->key)))
            continue;

        if (param->choices == units) {
            *inches = gr_param_find_choice(param, value.text) == 1;
        } else if (param->choices == sizes) {
            const int size = gr_param_find_choice(param, value.text);
            gr_record_put(&result, "width",
                          size == CUSTOM ? GR_REAL(120) : width_of(size, settings));
        } else if (g_strcmp0(param->shown_when.id, "in") == 0) {
            gr_record_put(&result, lengths[param->key == lengths[1].inch_key].key,
                          value.type ? GR_REAL(rounded(value.real * MM_PER_INCH)) : value);
        } else {
            gr_record_put(&result, param->key, value);
        }
        if (param->choices == gr_journal_choices)
            follow_journal(&result, size_of(settings));
    }
    return result;
}
