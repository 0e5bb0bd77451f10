/* Markdown as blocks, and the manual as a whole: its pages, links and topics. */
#include "app/help/manual.h"

#include "analysis/analysis.h"
#include "support/support.h"

static const GrBlock *block_at(GPtrArray *blocks, guint index, GrBlockKind kind, const char *text)
{
    g_assert_cmpuint(index, <, blocks->len);
    const GrBlock *block = blocks->pdata[index];
    g_assert_cmpint(block->kind, ==, kind);
    g_assert_cmpstr(block->text->str, ==, text);
    return block;
}

static void test_text(void)
{
    g_autoptr(GPtrArray) blocks = gr_markdown_parse("a < b &\n**c** [d](e.md#f) [g](../h)\n\n"
                                                    "> said\n\n"
                                                    "    x < 1\n      y\n\n"
                                                    "![A plot](plot.png)\n");
    const GrBlock *paragraph = block_at(blocks, 0, GR_BLOCK_PARAGRAPH, "a < b & c d g");

    g_assert_cmpstr(paragraph->markup->str, ==,
                    "a &lt; b &amp; <span weight='bold'>c</span> <a href='e.md#f'>d</a> g");
    g_assert_cmpuint(paragraph->links->len, ==, 2);
    g_assert_false(paragraph->quoted);
    g_assert_true(block_at(blocks, 1, GR_BLOCK_PARAGRAPH, "said")->quoted);
    g_assert_cmpstr(block_at(blocks, 2, GR_BLOCK_CODE, "x < 1\n  y\n")->markup->str, ==,
                    "x &lt; 1\n  y");
    g_assert_cmpstr(block_at(blocks, 3, GR_BLOCK_PICTURE, "A plot")->links->pdata[0], ==,
                    "plot.png");
    g_assert_cmpuint(blocks->len, ==, 4);
}

static void test_lists(void)
{
    static const struct {
        const char *text, *bullet;
        guint depth;
    } expected[] = {
        {"a", "3.", 1}, {"b", "•", 2}, {"c", "4.", 1}, {"d", NULL, 1}, {"e", NULL, 0},
    };
    g_autoptr(GPtrArray) blocks = gr_markdown_parse("3. a\n   - b\n1. c\n\n   d\n\ne\n");

    for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
        const GrBlock *block = block_at(blocks, i, GR_BLOCK_PARAGRAPH, expected[i].text);
        g_assert_cmpstr(block->bullet, ==, expected[i].bullet);
        g_assert_cmpuint(block->depth, ==, expected[i].depth);
    }
}

static void test_table(void)
{
    static const char *const expected[] = {"a", "", "b|c", "d", "e", ""};
    g_autoptr(GPtrArray) blocks = gr_markdown_parse("| a | |\n| --- | --- |\n| b\\|c | d |\n| e |");
    const GrBlock *table = blocks->pdata[0];

    g_assert_cmpuint(table->n_columns, ==, 2);
    g_assert_cmpuint(table->cells->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(table->cells->pdata[i], ==, expected[i]);
}

static void test_anchors(void)
{
    static const char *const expected[] = {"the-best-α-ours", "c-means", "c-means-1", "c-means-2"};
    g_autoptr(GPtrArray) blocks =
        gr_markdown_parse("# The best α (*ours*)\n## C-means\n## `c-means`\n### C-means?\n");

    for (guint i = 0; i < G_N_ELEMENTS(expected); i++)
        g_assert_cmpstr(((GrBlock *)blocks->pdata[i])->anchor, ==, expected[i]);
}

static GPtrArray *parse_file(const char *path)
{
    g_autofree char *text = NULL;

    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return gr_markdown_parse(text);
}

static gboolean resolves_on_disk(const char *page, const char *link)
{
    g_auto(GStrv) parts = g_strsplit(link, "#", 2);
    g_autofree char *folder = g_path_get_dirname(page);
    g_autofree char *path = *link == '#' ? g_strdup(page) : g_build_filename(folder, *parts, NULL);

    if (!*link || !g_file_test(path, G_FILE_TEST_EXISTS))
        return FALSE;
    g_autoptr(GPtrArray) blocks = parts[1] ? parse_file(path) : NULL;
    return !blocks || gr_markdown_find_anchor(blocks, parts[1], NULL);
}

/* On disk, and also in Help if the page is one of its topics. */
static void check_links(const char *page, GPtrArray *manual, const GrTopic *topic)
{
    g_autoptr(GPtrArray) blocks = parse_file(page);

    for (guint b = 0; b < blocks->len; b++) {
        const GrBlock *block = blocks->pdata[b];
        for (guint i = 0; i < block->links->len; i++) {
            const char *link = block->links->pdata[i];
            const gboolean in_help =
                topic && block->kind != GR_BLOCK_PICTURE && !g_str_has_prefix(link, "../");
            if (g_uri_peek_scheme(link))
                continue;
            if (!resolves_on_disk(page, link) ||
                (in_help && !gr_manual_follow(manual, topic, link).topic))
                g_test_fail_printf("%s links to %s, which is not there", page, link);
        }
    }
}

static void test_links(void)
{
    const char *readme = g_test_get_filename(G_TEST_DIST, "..", "README.md", NULL);
    const char *folder = g_test_get_filename(G_TEST_DIST, "..", "docs", NULL);
    g_autoptr(GPtrArray) manual = gr_manual_load();
    g_autoptr(GDir) docs = g_dir_open(folder, 0, NULL);
    guint n_pages = 0;

    check_links(readme, manual, NULL);
    for (const char *name; (name = g_dir_read_name(docs));) {
        g_autofree char *page = g_build_filename(folder, name, NULL);
        const GrTopic *topic = gr_manual_follow(manual, NULL, name).topic;
        if (!g_str_has_suffix(name, ".md"))
            continue;
        if (!topic)
            g_test_fail_printf("List %s in docs/README.md and docs/meson.build", name);
        check_links(page, manual, topic);
        n_pages++;
    }
    g_assert_cmpuint(n_pages, >=, manual->len);
    g_assert_false(resolves_on_disk(readme, "docs/granule.md#nowhere"));
    g_assert_null(gr_manual_follow(manual, NULL, "granule.md#nowhere").topic);
    g_assert_null(gr_manual_follow(manual, NULL, "nowhere.md").topic);
}

static const char *title_for_page(GPtrArray *manual, const char *page)
{
    return gr_manual_follow(manual, NULL, gr_manual_link_for_page(page)).topic->title;
}

static void test_topics(void)
{
    g_autoptr(GPtrArray) manual = gr_manual_load();

    for (const GrAnalysis *const *analysis = gr_analyses; *analysis; analysis++)
        g_assert_cmpint(
            g_ascii_strcasecmp(title_for_page(manual, (*analysis)->id), (*analysis)->title), ==, 0);
    g_assert_cmpstr(title_for_page(manual, "data"), ==, "Reading data");
    g_assert_cmpstr(title_for_page(manual, NULL), ==, "The manual");
}

static void test_search(void)
{
    g_autoptr(GPtrArray) manual = gr_manual_load();
    g_autoptr(GArray) in_heading = gr_manual_search(manual, "ROWS holding");
    g_autoptr(GArray) in_text = gr_manual_search(manual, "booktab");
    g_autoptr(GArray) nowhere = gr_manual_search(manual, "rows xylophone");

    g_assert_cmpstr(gr_place_heading(g_array_index(in_heading, GrPlace, 0)), ==,
                    "Holding rows out");
    g_assert_cmpstr(gr_place_heading(g_array_index(in_text, GrPlace, 0)), ==, "Tables");
    g_assert_cmpuint(nowhere->len, ==, 0);
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/markdown/text", test_text);
    g_test_add_func("/markdown/lists", test_lists);
    g_test_add_func("/markdown/table", test_table);
    g_test_add_func("/markdown/anchors", test_anchors);
    g_test_add_func("/manual/links", test_links);
    g_test_add_func("/manual/topics", test_topics);
    g_test_add_func("/manual/search", test_search);
    return g_test_run();
}
