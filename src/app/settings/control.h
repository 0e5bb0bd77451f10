/* The settings panel's row for one parameter. */
#pragma once

#include "base/settings.h"
#include "table/table.h"

#include <adwaita.h>

/* What all controls of a panel share. */
typedef struct {
    GrRecord *settings;
    GrTable *table;
    gboolean showing;        /* widgets are changing to show the settings, not by the user's hand */
    const GrColumn *subject; /* the column that the page is about, once known; it is no input */
    GtkWidget *panel;
    void (*refresh)(GtkWidget *panel);
    void (*propose)(GtkWidget *panel, const GrRecord *settings);
} GrControlContext;

typedef struct GrControl GrControl;
struct GrControl {
    const GrParam *param;
    const GrControlContext *context;
    GtkWidget *row; /* named by the parameter's key; it owns the control */
    void (*show)(GrControl *control, GrValue value, gboolean new_table);

    /* For each kind to use as it needs. */
    GtkWidget *field, *slider;
    GPtrArray *options; /* widgets or columns, not owned */
};

/* NULL for a type of parameter that needs a widget of its own. */
GrControl *gr_control_new(const GrParam *param, const GrControlContext *context);

/* For the kinds of control: each makes the row and sets `show`. */
void gr_control_build_field(GrControl *control);
void gr_control_build_column(GrControl *control);
void gr_control_build_columns(GrControl *control);

gboolean gr_control_offers(const GrParam *param, const GrColumn *column);

void gr_control_propose(const GrControl *control, GrValue value);
void gr_control_propose_settings(const GrControl *control, const GrRecord *settings);

/* A row with the label at the top, for a wide widget. Gives the box to put that in. */
GtkBox *gr_control_make_tall_row(GrControl *control, const char *title, GtkWidget *beside_label);

/* A combo row that shows its value beneath the label, where long ones fit. */
void gr_control_make_combo_row(GrControl *control, GCallback on_selected);
