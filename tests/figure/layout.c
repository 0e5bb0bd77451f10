#include "figure/gallery.h"
#include "figure/labels.h"
#include "figure/page.h"
#include "support/support.h"

static void test_gallery_is_legible(gconstpointer awkward)
{
    g_autoptr(GPtrArray) gallery = test_gallery(GPOINTER_TO_INT(awkward));
    for (guint i = 0; i < gallery->len; i++)
        test_assert_legible(gallery->pdata[i]);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_data_func("/layout/plain", GINT_TO_POINTER(FALSE), test_gallery_is_legible);
    g_test_add_data_func("/layout/awkward", GINT_TO_POINTER(TRUE), test_gallery_is_legible);
    return g_test_run();
}
