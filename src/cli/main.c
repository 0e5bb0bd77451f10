#include "base/error.h"
#include "base/parallel.h"
#include "base/process.h"
#include "cli/inspect.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "config.h"
#include "document/export/export-all.h"

#include <stdio.h>

enum {
    EXIT_DATA_FAULT = 1,
    EXIT_USAGE_FAULT = 2,
};

static GrDocument *open_document(const GrRequest *request, GError **error)
{
    g_autoptr(GrRecord) source = gr_source_load(request->file, NULL, error);
    g_autoptr(GrDocument) read =
        source ? gr_document_new(source, request->recipe, NULL, error) : NULL;

    return read ? gr_document_with_part(read, GR_PART_EXPORT, request->export_settings) : NULL;
}

static gboolean analyse(const GrRequest *request, const GrDocument *opened, GrPrintout *printout,
                        GError **error)
{
    const GrAnalysis *analysis = request->analysis;
    g_autoptr(GrDocument) asked = gr_document_with_settings(opened, analysis, request->settings);
    g_autoptr(GrJob) job = gr_job_new();
    g_autoptr(GrProgressDisplay) progress = gr_progress_display_new(job);
    g_autoptr(GrRecord) outcome = gr_document_compute(asked, analysis, job, error);

    if (!outcome)
        return FALSE;

    g_autoptr(GrDocument) document = gr_document_with_outcome(asked, analysis, outcome);
    g_autoptr(GFile) folder = request->out ? g_file_new_for_path(request->out) : NULL;
    if (!gr_printout_add_analysis(printout, "", document, analysis, error))
        return FALSE;
    gr_printout_add_sentences(printout, gr_texts_of(document->import->notes));
    return !folder || gr_export_all(document, folder, job, error);
}

static gboolean run(char **argv, GError **error)
{
    g_auto(GrRequest) request = {0};

    if (!gr_request_parse(&request, argv, error))
        return FALSE;
    gr_parallel_set_threads(request.threads);

    g_auto(GrPrintout) printout = gr_printout_new(request.json, (const char **)request.tables);
    g_autoptr(GrDocument) document = open_document(&request, error);
    return document &&
           (request.analysis == &gr_inspect_command
                ? gr_inspect(document, &printout, error)
                : analyse(&request, document, &printout, error)) &&
           gr_printout_print(&printout, error);
}

/* Always UTF-8, where GLib would spoil the help's α and quotation marks in the C locale. */
static void print_unconverted(const char *text)
{
    fputs(text, stdout);
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    gr_process_init();
    g_set_prgname("granary-cli");
    g_set_print_handler(print_unconverted);

    if (argc < 2 || g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h")) {
        g_autofree char *usage = gr_usage();
        fputs(usage, argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_USAGE_FAULT : EXIT_SUCCESS;
    }
    if (g_str_equal(argv[1], "--version")) {
        puts("granary-cli " GR_VERSION);
        return EXIT_SUCCESS;
    }
    if (run(argv, &error))
        return EXIT_SUCCESS;

    fprintf(stderr, "granary-cli: %s\n", error->message);
    return error->domain == G_OPTION_ERROR || g_error_matches(error, GR_ERROR, GR_ERROR_SETTING)
               ? EXIT_USAGE_FAULT
               : EXIT_DATA_FAULT;
}
