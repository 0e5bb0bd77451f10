#include "figure/journal.h"

#include <glib/gi18n.h>
#include <math.h>

#define PDF (1U << GR_FORMAT_PDF)
#define EPS (1U << GR_FORMAT_EPS)
#define TIFF (1U << GR_FORMAT_TIFF)

const GrChoice gr_format_choices[] = {
    {"pdf", N_("PDF"), N_("Sharp at any size, with its fonts inside")},
    {"svg", N_("SVG"), N_("For the web and for drawing programs; text becomes outlines")},
    {"eps", N_("EPS"), N_("Sharp at any size, for publishers that ask for it")},
    {"png", N_("PNG"), N_("A picture, for slides and word processors")},
    {"tiff", N_("TIFF"), N_("A picture, for publishers that ask for it")},
    {0},
};

const GrChoice gr_journal_choices[] = {
    {"none", N_("Any"), NULL},
    {"nature", N_("Nature"), NULL},
    {"ieee", N_("IEEE"), NULL},
    {"elsevier", N_("Elsevier"), NULL},
    {"plos", N_("PLOS"), NULL},
    {"springer", N_("Springer"), NULL},
    {0},
};

// clang-format off
const GrJournal gr_journals[] = {
    {.column = 89, .page = 183, .widths = {0, INFINITY}, .most_height = INFINITY,
     .font_size = 8, .font_sizes = {5, INFINITY}, .lines = {0.25, INFINITY},
     .dpi = 600, .resolutions = {0, INFINITY}, .format = GR_FORMAT_PDF, .formats = ~0U},
    {.column = 89, .page = 183, .most_height = 170,
     .font_size = 7, .font_sizes = {5, 7}, .lines = {0.25, 1},
     .dpi = 450, .resolutions = {450, INFINITY}, .format = GR_FORMAT_PDF, .formats = PDF | EPS,
     .no_grid = TRUE},
    {.column = 88.9, .page = 182, .most_height = 220,
     .font_size = 9, .font_sizes = {9, 10}, .lines = {0.25, INFINITY},
     .dpi = 600, .resolutions = {600, INFINITY}, .format = GR_FORMAT_PDF, .formats = PDF | EPS},
    {.column = 90, .between = 140, .page = 190, .most_height = 240,
     .font_size = 7, .font_sizes = {7, INFINITY}, .lines = {0.1, 1.5},
     .dpi = 1000, .resolutions = {1000, INFINITY}, .format = GR_FORMAT_PDF,
     .formats = PDF | EPS | TIFF},
    {.column = 132, .page = 190.5, .widths = {66.8, 190.5}, .most_height = 222.3,
     .font_size = 8, .font_sizes = {8, 12}, .lines = {0.25, INFINITY},
     .dpi = 600, .resolutions = {300, 600}, .format = GR_FORMAT_TIFF, .formats = EPS | TIFF},
    {.column = 84, .page = 174, .most_height = 234,
     .font_size = 8, .font_sizes = {8, 12}, .lines = {0.3, INFINITY},
     .dpi = 1200, .resolutions = {1200, INFINITY}, .format = GR_FORMAT_EPS, .formats = EPS | TIFF},
};
// clang-format on
