/* Sentences that are put together come out as German and Spanish have them. */

#include "granule/clusters/terms.h"
#include "support/analysis.h"
#include "translations/language.h"

#include <locale.h>

#define NBSP "\u00a0"

typedef struct {
    const char *locale;
    const char *usual[3], *traits; /* of the wines */
    const char *own_descriptor, *own_quantifier, *own_both;
    const char *one_row, *many_rows;
    const char *month, *day, *windows;
    const char *note;
    const char *high;
} Expected;

static const Expected languages[] = {
    {
        TEST_GERMAN,
        {"Etwa die Hälfte der Attribute von Cluster 1 hat mittlere Werte. (Gültigkeit 0.83)",
         "Wenige Attribute von Cluster 1 haben niedrige Werte. (Gültigkeit 0.33)",
         "Die meisten Attribute von Cluster 2 haben hohe Werte."},
        "Cluster 2 enthält 35" NBSP
        "% der Zeilen und fällt auf durch hohe Werte von „proline“ (1044; Mittelwert 747), hohe "
        "Werte von „flavanoids“ (2.87; Mittelwert 2.03) und hohe Werte von „total phenols“ (2.79; "
        "Mittelwert 2.3).",
        "Die meisten Attribute von Cluster 1 haben Werte der Stufe „x“.",
        "Attribute von Cluster 2 mit hohen Werten: y.",
        "Attribute von Cluster 1 mit Werten der Stufe „x“: y.",
        "1 Zeile ohne Wert wurde weggelassen.",
        "1" NBSP "200 Zeilen ohne Wert wurden weggelassen.",
        "Im nächsten Fenster (März 2023) sind 90" NBSP "% der Messwerte von „x“ zwischen ",
        "Im nächsten Fenster (1. März 2023) sind ",
        "Die Messwerte wurden nach „date“ geordnet und in 26 Fenster der Länge 1 Monat zerlegt.",
        "KNN: Wo es weniger Trainingszeilen als Nachbarn gab, mittelte KNN alle Zeilen.",
        "hoch",
    },
    {
        TEST_SPANISH,
        {"Cerca de la mitad de los atributos del clúster 1 toman valores intermedios. (Validez: "
         "0.83)",
         "Unos pocos atributos del clúster 1 toman valores bajos. (Validez: 0.33)",
         "La mayoría de los atributos del clúster 2 toman valores altos."},
        "El clúster 2 contiene el 35" NBSP
        "% de las filas y se distingue por valores altos de «proline» (1044; media 747), valores "
        "altos de «flavanoids» (2.87; media 2.03) y valores altos de «total phenols» (2.79; media "
        "2.3).",
        "La mayoría de los atributos del clúster 1 toman valores de nivel «x».",
        "Atributos del clúster 2 con valores altos: y.",
        "Atributos del clúster 1 con valores de nivel «x»: y.",
        "Se excluyó 1 fila sin valor.",
        "Se excluyeron 1" NBSP "200 filas sin valor.",
        "En la próxima ventana (marzo de 2023), cabe esperar que el 90" NBSP
        "% de las lecturas de «x» esté entre ",
        "En la próxima ventana (1 de marzo de 2023), cabe esperar ",
        "Las lecturas se ordenaron por «date» y se dividieron en 26 ventanas de 1 mes.",
        "KNN: Cuando hubo menos filas de entrenamiento que vecinos, KNN promedió todas las filas.",
        "alto",
    },
};

static const GrParamGroup *const *groups_of(const char *analysis)
{
    return gr_analysis_groups(gr_analysis_find(analysis));
}

static char *say(const char *analysis, const GrTable *table, const GrRecord *settings)
{
    g_autoptr(GrReport) report = test_analyse(analysis, table, settings, NULL);
    return test_report_text(report);
}

static char *summarise_wines(const GrRecord *settings)
{
    g_autoptr(GrTable) wines = test_table_from_example("wine.csv");
    return say("prototypes", wines, settings);
}

static void test_summaries(gconstpointer data)
{
    const Expected *expected = data;
    if (!test_use_locale(expected->locale))
        return;

    g_autoptr(GrRecord) settings = test_settings(groups_of("prototypes"), "threshold", "0", NULL);
    g_autofree char *text = summarise_wines(settings);
    for (gsize i = 0; i < G_N_ELEMENTS(expected->usual); i++)
        assert_contains(text, expected->usual[i]);
    assert_contains(text, expected->traits);
}

static void test_own_words(gconstpointer data)
{
    const Expected *expected = data;
    const char *const descriptors[] = {"high", "x=0:1,1:1"};
    const char *const quantifiers[] = {"most", "y=0:1,1:1"};
    if (!test_use_locale(expected->locale))
        return;

    g_autoptr(GrRecord) settings = test_settings(groups_of("prototypes"), "threshold", "0", NULL);
    gr_record_put(&settings, "descriptor", GR_TEXTS(descriptors, 2));
    gr_record_put(&settings, "quantifier", GR_TEXTS(quantifiers, 2));
    g_autofree char *text = summarise_wines(settings);
    assert_contains(text, expected->own_descriptor);
    assert_contains(text, expected->own_quantifier);
    assert_contains(text, expected->own_both);
}

/* Typed, a usual term's translation names it. Saved by someone else, it is a word of its own. */
static void test_terms(gconstpointer data)
{
    const Expected *expected = data;
    g_autofree char *own = g_strconcat(expected->high, "=0:0,1:1", NULL);
    const char *const saved[] = {"high", own};
    g_autoptr(GrRecord) settings = gr_record_with(NULL, "descriptor", GR_TEXTS(saved, 2));
    GrTerms terms;
    if (!test_use_locale(expected->locale))
        return;

    g_assert_true(gr_terms_read(settings, GR_DESCRIPTORS, &terms, NULL));
    g_assert_cmpstr(terms.at[1].name, ==, expected->high);
    g_assert_true(gr_terms_rename(&terms, 0, "z", NULL));
    g_assert_true(gr_terms_rename(&terms, 1, expected->high, NULL));
    g_assert_cmpstr(terms.at[1].name, ==, "high");
}

static char *say_with_gaps(guint n_gaps)
{
    g_autoptr(GString) csv = g_string_new("kind,x\na,1\nb,2\na,4\n");

    for (guint i = 0; i < n_gaps; i++)
        g_string_append(csv, "b,\n");
    g_autoptr(GrTable) table = test_table_from_text(csv->str);
    g_autoptr(GrRecord) settings = test_settings(groups_of("granule"), "column", "x", NULL);
    return say("granule", table, settings);
}

static void test_plurals(gconstpointer data)
{
    const Expected *expected = data;
    if (!test_use_locale(expected->locale))
        return;

    g_autofree char *one = say_with_gaps(1);
    g_autofree char *many = say_with_gaps(1200);
    assert_contains(one, expected->one_row);
    assert_contains(many, expected->many_rows);
}

/* Of daily readings from 2021 to February 2023. */
static char *forecast_by(const char *window)
{
    g_autoptr(GString) csv = g_string_new("date,x\n");

    for (int day = 0; day < 365 + 365 + 59; day++)
        g_string_append_printf(csv, "%s,%d\n", gr_time_text(1609459200 + 86400.0 * day).text,
                               day * day % 101);
    g_autoptr(GrTable) table = test_table_from_text(csv->str);
    g_autoptr(GrRecord) settings =
        test_settings(groups_of("forecast"), "window", window, "models", "last", NULL);
    return say("forecast", table, settings);
}

static void test_periods(gconstpointer data)
{
    const Expected *expected = data;
    if (!test_use_locale(expected->locale))
        return;

    /* The months are those of the sentence, whatever the desktop's format for dates. */
    setlocale(LC_TIME, "C");
    g_autofree char *monthly = forecast_by("1mo");
    g_autofree char *daily = forecast_by("1d");
    assert_contains(monthly, expected->month);
    assert_contains(monthly, expected->windows);
    assert_contains(daily, expected->day);
}

/* A model's note is stored in the result, and read in the language of whoever opens it. */
static void test_stored_note(gconstpointer data)
{
    const Expected *expected = data;
    const GrAnalysis *predict = gr_analysis_find("predict");
    if (!test_use_locale(expected->locale))
        return;

    g_autoptr(GrTable) wines = test_table_from_example("wine.csv");
    g_autoptr(GrRecord) settings =
        test_settings(groups_of("predict"), "models", "knn", "knn-k", "200", NULL);
    g_autoptr(GrReport) report = test_analyse("predict", wines, settings, NULL);
    g_autofree char *text = test_report_text(report);
    assert_contains(text, expected->note);

    test_use_locale(TEST_ENGLISH);
    g_autoptr(GrReport) again = gr_analysis_present(predict, report->result, settings, NULL);
    g_autofree char *english = test_report_text(again);
    assert_contains(english, "KNN: Where there were fewer training rows than neighbours");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestDataFunc run;
    } tests[] = {{"summaries", test_summaries}, {"own-words", test_own_words},
                 {"terms", test_terms},         {"plurals", test_plurals},
                 {"periods", test_periods},     {"stored-note", test_stored_note}};

    test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(languages); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(tests); j++) {
            g_autofree char *path =
                g_strdup_printf("/sentences/%.2s/%s", languages[i].locale, tests[j].name);
            g_test_add_data_func(path, &languages[i], tests[j].run);
        }
    }
    return g_test_run();
}
