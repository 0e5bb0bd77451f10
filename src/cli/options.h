/* The command line. A command's options come from its parameters' declarations. */
#pragma once

#include "analysis/analysis.h"

typedef struct {
    const GrAnalysis *analysis;
    GFile *file;
    GrRecord *settings, *recipe, *export_settings;
    gboolean json;
    GStrv tables; /* those asked for, or NULL */
    char *out;    /* a folder, or NULL */
    char *save;   /* a file, or NULL */
    int threads;
} GrRequest;

void gr_request_clear(GrRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GrRequest, gr_request_clear)

/* argv[1] is the command. Prints the help and exits when that is asked for. */
gboolean gr_request_parse(GrRequest *request, char **argv, GError **error);

/* The commands, and how to learn their options. */
char *gr_usage(void);
