#include "translations/language.h"

#include <libintl.h>
#include <locale.h>

gboolean test_use_locale(const char *locale)
{
    g_autofree char *build = g_path_get_dirname(g_getenv("GRANARY_CLI"));
    g_autofree char *catalogues = g_build_filename(build, "po", NULL);

    bindtextdomain(GETTEXT_PACKAGE, catalogues);
    if (setlocale(LC_ALL, locale))
        return TRUE;
    g_test_skip_printf("There is no locale %s", locale);
    return FALSE;
}
