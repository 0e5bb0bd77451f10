#include "base/process.h"

#include "config.h"

#include <cblas.h>
#include <glib/gi18n.h>
#include <gsl/gsl_errno.h>
#include <locale.h>

/* A threaded OpenBLAS starts a thread for each core as it is loaded, and they spin for a tenth of
 * a second. This ends them, as it does itself before a fork. A build without threads lacks it. */
extern int blas_thread_shutdown_(void) __attribute__((weak));

/* In the build tree, the catalogues lie in a folder beside the programs. */
static char *find_catalogues(void)
{
    g_autofree char *folder = gr_process_folder();
    g_autofree char *built = g_build_filename(folder, "po", NULL);

    return g_file_test(built, G_FILE_TEST_IS_DIR) ? g_steal_pointer(&built)
                                                  : gr_process_installed_path(GR_LOCALEDIR);
}

void gr_process_init(void)
{
    g_autofree char *catalogues = find_catalogues();

    setlocale(LC_ALL, "");
    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);

    gsl_set_error_handler_off(); /* it would abort; we check each status */
    openblas_set_num_threads(1); /* we own the threads */
    if (blas_thread_shutdown_)
        blas_thread_shutdown_();
}

char *gr_process_folder(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    return g_path_get_dirname(program ? program : ".");
}

char *gr_process_installed_path(const char *relative)
{
    g_autofree char *folder = gr_process_folder();
    g_autofree char *prefix = g_path_get_dirname(folder);
    return g_canonicalize_filename(relative, prefix);
}
