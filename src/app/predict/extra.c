/* New cases come right under the sentences, since they are what the models are for. */

#include "app/page-extra.h"
#include "app/predict/case-card.h"
#include "app/table-card.h"

static void show_predictions(GrTableCard *card, GrRunner *runner)
{
    const GrReport *report = gr_runner_report(runner);
    const GrReportTable *table = report ? gr_report_find_table(report, "predictions") : NULL;

    gtk_widget_set_visible(GTK_WIDGET(card), table != NULL);
    if (table)
        gr_table_card_show(card, report, table);
}

static GtkWidget *results_new(GrSession *session, GrRunner *runner)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 9);
    GrTableCard *predictions = g_object_new(GR_TYPE_TABLE_CARD, NULL);

    gtk_box_append(GTK_BOX(box), gr_case_card_new(session, runner));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(predictions));
    g_signal_connect_object(runner, "presented", G_CALLBACK(show_predictions), predictions,
                            G_CONNECT_SWAPPED);
    show_predictions(predictions, runner);
    return box;
}

const GrPageExtra gr_predict_extra = {.analysis = "predict", .results_new = results_new};
