#include "base/error.h"
#include "base/parallel.h"
#include "base/process.h"
#include "cli/inspect.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/rerun.h"
#include "cli/sandbox.h"
#include "config.h"
#include "document/export/export-all.h"
#include "document/project/project.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

enum {
    EXIT_DATA_FAULT = 1,
    EXIT_USAGE_FAULT = 2,
};

/* Replaces the document with the next one, and tells whether there is one. */
static gboolean advance(GrDocument **document, GrDocument *next)
{
    g_clear_pointer(document, gr_document_unref);
    *document = next;
    return next != NULL;
}

static GrRecord *overlaid(const GrRecord *stored, const GrRecord *given)
{
    GrRecord *record = gr_record_ref(stored);
    gr_record_overlay(&record, given);
    return record;
}

/* Options that are given win over what a project has stored. */
static GrDocument *open_project(const GrRequest *request, GError **error)
{
    g_autoptr(GrDocument) stored = gr_project_load(request->file, NULL, error);

    if (!stored || !request->recipe)
        return g_steal_pointer(&stored);

    g_autoptr(GrRecord) recipe = overlaid(stored->parts[GR_PART_RECIPE], request->recipe);
    g_autoptr(GrDocument) data = gr_document_read_again(stored, recipe, NULL, error);
    return data ? gr_document_with_data(stored, data) : NULL;
}

static GrDocument *open_table(const GrRequest *request, GError **error)
{
    g_autoptr(GFile) saved = request->save ? g_file_new_for_path(request->save) : NULL;

    if (saved && g_file_equal(saved, request->file)) {
        g_set_error(error, GR_ERROR, GR_ERROR_SETTING,
                    _("--save would replace the data file. Give the project another name."));
        return NULL;
    }
    g_autoptr(GrRecord) source = gr_source_load(request->file, NULL, error);
    return source ? gr_document_new(source, request->recipe, NULL, error) : NULL;
}

/* A project's result is used as it is while it fits the settings, so that its models can be applied
 * to new files without training. */
static GrDocument *analyse(const GrRequest *request, const GrDocument *opened, GrPrintout *printout,
                           GError **error)
{
    const GrAnalysis *analysis = request->analysis;
    g_autoptr(GrRecord) stored = gr_document_settings(opened, analysis);
    g_autoptr(GrRecord) settings = overlaid(stored, request->settings);
    g_autoptr(GrDocument) document = gr_document_with_settings(opened, analysis, settings);
    g_autoptr(GPtrArray) missing = g_ptr_array_new_with_free_func(g_free);

    advance(&document, gr_document_bind_columns(document, missing));
    if (missing->len > 0) {
        gr_table_find(gr_document_table(document), missing->pdata[0], error);
        return NULL;
    }
    if ((!gr_document_outcome(document, analysis) || gr_document_is_stale(document, analysis)) &&
        !advance(&document, gr_compute_with_progress(document, analysis, error)))
        return NULL;
    if (!gr_printout_add_analysis(printout, "", document, analysis, error))
        return NULL;
    gr_printout_add_sentences(printout, document->import ? gr_texts_of(document->import->notes)
                                                         : (GrTexts){0});
    return g_steal_pointer(&document);
}

static gboolean write_files(const GrRequest *request, const GrDocument *document, GError **error)
{
    g_autoptr(GrRecord) settings =
        overlaid(document->parts[GR_PART_EXPORT], request->export_settings);
    g_autoptr(GrDocument) styled = gr_document_with_part(document, GR_PART_EXPORT, settings);
    g_autoptr(GFile) project = request->save ? g_file_new_for_path(request->save) : NULL;
    g_autoptr(GFile) folder = request->out ? g_file_new_for_path(request->out) : NULL;

    return (!project || gr_project_save(styled, project, NULL, error)) &&
           (!folder || gr_export_all(styled, folder, NULL, error));
}

static gboolean run(char **argv, GError **error)
{
    g_auto(GrRequest) request = {0};

    if (!gr_request_parse(&request, argv, error) ||
        !gr_sandbox_check(g_file_peek_path(request.file), error) ||
        !gr_sandbox_check(request.out, error) || !gr_sandbox_check(request.save, error))
        return FALSE;
    gr_parallel_set_threads(request.threads);
    if (request.json)
        setlocale(LC_MESSAGES, "C"); /* for scripts, so the same in every language */

    g_auto(GrPrintout) printout = gr_printout_new(request.json, (const char **)request.tables);
    g_autoptr(GPtrArray) differences = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GrDocument) document =
        request.analysis == &gr_rerun_command || gr_file_is_project(request.file)
            ? open_project(&request, error)
            : open_table(&request, error);
    gboolean done = document != NULL;

    if (done && request.analysis == &gr_inspect_command)
        done = gr_inspect(document, &printout, error);
    else if (done && request.analysis == &gr_rerun_command)
        done = advance(&document, gr_rerun(document, &printout, differences, error));
    else if (done)
        done = advance(&document, analyse(&request, document, &printout, error));
    if (!done || !write_files(&request, document, error) || !gr_printout_print(&printout, error))
        return FALSE;

    g_autofree char *list = gr_text_join(gr_texts_of(differences), "\n");
    return differences->len == 0 ||
           gr_fail(error, GR_ERROR_DATA, _("The results differ from the stored ones.\n%s"), list);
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
