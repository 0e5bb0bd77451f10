#include "base/error.h"

G_DEFINE_QUARK(granary, gr_error)
