/* The widget that shows one block of a page. */
#pragma once

#include "app/help/markdown.h"

#include <adwaita.h>

/* Its links activate "help.follow". Words that begin like one of `sought` are marked. */
GtkWidget *gr_block_view_new(const GrBlock *block, const char *sought);
