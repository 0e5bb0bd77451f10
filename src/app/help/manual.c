#include "app/help/manual.h"

#include <gio/gio.h>
#include <string.h>

#define CONTENTS "README.md"

static void topic_free(gpointer data)
{
    GrTopic *topic = data;

    g_ptr_array_unref(topic->blocks);
    g_free(topic->file);
    g_free(topic);
}

static const GrTopic *add_topic(GPtrArray *manual, const char *file, const char *group)
{
    g_autofree char *path = g_strconcat(GR_HELP_PATH, file, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, 0, NULL);
    GrTopic *topic = g_new(GrTopic, 1);

    if (!bytes)
        g_error("docs/meson.build does not list %s", file);
    *topic = (GrTopic){
        .file = g_strdup(file),
        .group = group,
        .blocks = gr_markdown_parse(g_bytes_get_data(bytes, NULL)),
    };
    topic->title = gr_place_heading((GrPlace){topic, 0});
    g_ptr_array_add(manual, topic);
    return topic;
}

GPtrArray *gr_manual_load(void)
{
    GPtrArray *manual = g_ptr_array_new_with_free_func(topic_free);
    const GrTopic *contents = add_topic(manual, CONTENTS, NULL);

    for (guint i = 0; i < contents->blocks->len; i++) {
        const GrBlock *block = contents->blocks->pdata[i];
        if (block->bullet && block->links->len > 0)
            add_topic(manual, block->links->pdata[0], gr_place_heading((GrPlace){contents, i}));
    }
    return manual;
}

GrPlace gr_manual_follow(GPtrArray *manual, const GrTopic *from, const char *link)
{
    const char *anchor = strchr(link, '#');
    g_autofree char *file = g_strndup(link, strcspn(link, "#"));
    GrPlace place = {anchor == link ? from : NULL};

    for (guint i = 0; i < manual->len; i++) {
        const GrTopic *topic = manual->pdata[i];
        if (g_str_equal(topic->file, file))
            place.topic = topic;
    }
    if (place.topic && anchor &&
        !gr_markdown_find_anchor(place.topic->blocks, anchor + 1, &place.block))
        place.topic = NULL;
    return place;
}

const char *gr_manual_link_for_page(const char *page)
{
    static const struct {
        const char *page, *link;
    } links[] = {
        {"data", "input.md"},           {"granule", "granule.md"},
        {"sampling", "sample-size.md"}, {"predict", "prediction.md"},
        {"forecast", "forecast.md"},    {"prototypes", "prototypes.md"},
        {"stability", "stability.md"},  {"intervals", "class-intervals.md"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(links); i++)
        if (g_strcmp0(links[i].page, page) == 0)
            return links[i].link;
    return CONTENTS;
}

const char *gr_place_heading(GrPlace place)
{
    GrBlock *const *blocks = (GrBlock **)place.topic->blocks->pdata;

    while (place.block > 0 && blocks[place.block]->kind != GR_BLOCK_HEADING)
        place.block--;
    return blocks[place.block]->text->str;
}

GArray *gr_manual_search(GPtrArray *manual, const char *words)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(GrPlace));
    guint n_headings = 0;

    for (guint t = 1; t < manual->len; t++) {
        const GrTopic *topic = manual->pdata[t];
        gboolean section_listed = FALSE;
        for (GrPlace place = {topic}; place.block < topic->blocks->len; place.block++) {
            const GrBlock *block = topic->blocks->pdata[place.block];
            const gboolean is_heading = block->kind == GR_BLOCK_HEADING;
            section_listed = section_listed && !is_heading;
            if (section_listed || !g_str_match_string(words, block->text->str, TRUE))
                continue;
            g_array_insert_val(places, is_heading ? n_headings++ : places->len, place);
            section_listed = TRUE;
        }
    }
    return places;
}
