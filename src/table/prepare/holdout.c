#include "table/prepare/holdout.h"

#include "base/error.h"

#include <glib/gi18n.h>

typedef enum {
    SPLIT_AUTOMATIC,
    SPLIT_RANDOM,
    SPLIT_TIME,
    SPLIT_GROUP,
} SplitChoice;

typedef struct {
    SplitChoice split;
    const char *group;
    GrRecord *test;
} Choices;

static const GrChoice split_choices[] = {
    {"auto", N_("As fits the data"),
     N_("By group if one is chosen, else by time if the table has a time column, else at random.")},
    {"random", N_("Random rows"), N_("Flatters a model when rows are related.")},
    {"time", N_("The newest rows"), N_("Trains on the past and tests on what came later.")},
    {"group", N_("Whole groups"), N_("Tests on subjects, batches or sites not seen in training.")},
    {0},
};

static const GrParam params[] = {
    {
        .key = "split",
        .label = N_("Hold out"),
        .help = N_("Which rows are kept from a model, to test it on."),
        .type = GR_PARAM_CHOICE,
        .offset = offsetof(Choices, split),
        .flags = GR_PARAM_ADVANCED,
        .fallback = "auto",
        .choices = split_choices,
    },
    {
        .key = "group",
        .label = N_("Group"),
        .help = N_("A column that names each row’s subject, batch or site. The rows of a group "
                   "are held out together."),
        .type = GR_PARAM_COLUMN,
        .offset = offsetof(Choices, group),
        .flags = GR_PARAM_ADVANCED | GR_PARAM_SHARED,
        .unset = N_("None"),
    },
    {
        .key = "test",
        .label = N_("Test file"),
        .help = N_("A second file with the same columns, to score on instead of held-out rows."),
        .type = GR_PARAM_FILE,
        .offset = offsetof(Choices, test),
        .flags = GR_PARAM_ADVANCED,
        .unset = N_("None"),
    },
    {0},
};

const GrParamGroup gr_holdout_params = {.params = params};

static gboolean choose_split(GrHoldout *holdout, SplitChoice choice, GError **error)
{
    if (choice == SPLIT_AUTOMATIC)
        choice = holdout->group ? SPLIT_GROUP : holdout->time ? SPLIT_TIME : SPLIT_RANDOM;
    if (choice == SPLIT_GROUP && !holdout->group)
        return gr_fail(error, GR_ERROR_SETTING,
                       _("To hold out whole groups, choose the column that names them as the "
                         "group."));
    if (choice == SPLIT_GROUP && !(holdout->group->summary.min < holdout->group->summary.max))
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” names only one group, so none can be held out. Choose another "
                         "column as the group, or none."),
                       holdout->group->name);

    holdout->kind = choice == SPLIT_GROUP  ? GR_SPLIT_GROUP
                    : choice == SPLIT_TIME ? GR_SPLIT_TIME
                                           : GR_SPLIT_RANDOM;
    return TRUE;
}

static const GrColumn *find_time(const GrTable *table)
{
    for (guint i = 0; i < table->n_columns; i++) {
        const GrColumn *column = table->columns[i];
        if (column->type == GR_COLUMN_TIME && column->format != GR_FORMAT_CLOCK &&
            column->summary.min < column->summary.max &&
            column->summary.count > column->summary.missing)
            return column;
    }
    return NULL;
}

gboolean gr_holdout_choose(const GrTable *table, const GrRecord *settings, GrHoldout *holdout,
                           GError **error)
{
    Choices choices;

    gr_settings_read(settings, &gr_holdout_params, &choices);
    *holdout = (GrHoldout){.time = find_time(table), .test = choices.test};
    if (choices.group && !(holdout->group = gr_table_find(table, choices.group, error)))
        return FALSE;
    return choose_split(holdout, choices.split, error);
}
