/* The pages of docs/, which are built into the program. Its README.md lists them. */
#pragma once

#include "app/help/markdown.h"
#include "config.h"

/* Beside the application's own path, which is searched for style sheets at start-up. */
#define GR_HELP_PATH GR_RESOURCE_PATH "Help/"

typedef struct {
    char *file;
    const char *title;
    const char *group; /* the heading that lists it; NULL for the list itself */
    GPtrArray *blocks;
} GrTopic;

typedef struct {
    const GrTopic *topic;
    guint block;
} GrPlace;

/* Returns GrTopics, in order, the list of contents first. */
GPtrArray *gr_manual_load(void);

/* Where "page.md", "page.md#heading" or "#heading" leads from a topic. No topic means nowhere. */
GrPlace gr_manual_follow(GPtrArray *manual, const GrTopic *from, const char *link);

/* The link for a page of the window: "data" or an analysis's id. Any other gets the contents. */
const char *gr_manual_link_for_page(const char *page);

/* The heading that a place lies under. */
const char *gr_place_heading(GrPlace place);

/* Returns GrPlaces: in each section, the first block that has all the words. Headings come first.
 */
GArray *gr_manual_search(GPtrArray *manual, const char *words);
