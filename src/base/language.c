#include "base/language.h"

GrUntranslated gr_untranslated_begin(void)
{
    /* In the C locale, gettext passes over LANGUAGE too. */
    return (GrUntranslated){uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0))};
}

void gr_untranslated_end(GrUntranslated *scope)
{
    freelocale(uselocale(scope->previous));
}
