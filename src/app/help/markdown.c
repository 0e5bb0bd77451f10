#include "app/help/markdown.h"

#include <md4c.h>
#include <string.h>

/* Code of up to so many bytes stays on one line, so that an option keeps its dashes. */
#define LONGEST_UNBROKEN 30

typedef struct {
    GPtrArray *blocks;
    GrBlock *open;   /* takes the text that comes */
    GArray *numbers; /* for each open list, its next item's; -1 for bullets */
    char *bullet;    /* waits for its item's first block */
    guint quotes;
} Parser;

static void block_free(gpointer data)
{
    GrBlock *block = data;

    g_string_free(block->text, TRUE);
    g_string_free(block->markup, TRUE);
    g_ptr_array_unref(block->links);
    g_ptr_array_unref(block->cells);
    g_free(block->bullet);
    g_free(block->anchor);
    g_free(block);
}

static GrBlock *open_block(Parser *parser, GrBlockKind kind)
{
    parser->open = g_new(GrBlock, 1);
    *parser->open = (GrBlock){
        .kind = kind,
        .text = g_string_new(NULL),
        .markup = g_string_new(NULL),
        .links = g_ptr_array_new_with_free_func(g_free),
        .cells = g_ptr_array_new_with_free_func(g_free),
        .depth = parser->numbers->len,
        .bullet = g_steal_pointer(&parser->bullet),
        .quoted = parser->quotes > 0,
    };
    g_ptr_array_add(parser->blocks, parser->open);
    return parser->open;
}

/* A paragraph begins with its text, since the items of a tight list announce none. */
static GrBlock *current_block(Parser *parser)
{
    return parser->open ? parser->open : open_block(parser, GR_BLOCK_PARAGRAPH);
}

static gboolean has_anchor(gconstpointer block, gconstpointer anchor)
{
    return g_strcmp0(((const GrBlock *)block)->anchor, anchor) == 0;
}

gboolean gr_markdown_find_anchor(GPtrArray *blocks, const char *anchor, guint *index)
{
    return g_ptr_array_find_with_equal_func(blocks, anchor, has_anchor, index);
}

static char *make_anchor(GPtrArray *blocks, const char *heading)
{
    GString *anchor = g_string_new(NULL);

    for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = *at == ' ' ? '-' : g_unichar_tolower(g_utf8_get_char(at));
        if (g_unichar_isalnum(letter) || letter == '-' || letter == '_')
            g_string_append_unichar(anchor, letter);
    }
    const gsize length = anchor->len;
    for (guint repeat = 1; gr_markdown_find_anchor(blocks, anchor->str, NULL); repeat++)
        g_string_append_printf(g_string_truncate(anchor, length), "-%u", repeat);
    return g_string_free(anchor, FALSE);
}

static void begin_item(Parser *parser)
{
    int *number = &g_array_index(parser->numbers, int, parser->numbers->len - 1);

    g_free(parser->bullet);
    parser->bullet = *number < 0 ? g_strdup("•") : g_strdup_printf("%d.", (*number)++);
    parser->open = NULL;
}

static int on_enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Parser *parser = data;

    if (type == MD_BLOCK_H) {
        open_block(parser, GR_BLOCK_HEADING)->level = ((MD_BLOCK_H_DETAIL *)detail)->level;
    } else if (type == MD_BLOCK_CODE) {
        open_block(parser, GR_BLOCK_CODE);
    } else if (type == MD_BLOCK_TABLE) {
        open_block(parser, GR_BLOCK_TABLE);
    } else if (type == MD_BLOCK_TH) {
        current_block(parser)->n_columns++;
    } else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
        const int first = type == MD_BLOCK_OL ? (int)((MD_BLOCK_OL_DETAIL *)detail)->start : -1;
        g_array_append_val(parser->numbers, first);
    } else if (type == MD_BLOCK_LI) {
        begin_item(parser);
    } else if (type == MD_BLOCK_QUOTE) {
        parser->quotes++;
        parser->open = NULL;
    }
    return 0;
}

static int on_leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
    Parser *parser = data;
    GrBlock *block = parser->open;

    if (type == MD_BLOCK_TH || type == MD_BLOCK_TD) {
        g_ptr_array_add(block->cells, g_strdup(block->markup->str));
        g_string_truncate(block->markup, 0);
        g_string_append_c(block->text, ' ');
    } else if (type != MD_BLOCK_TR && type != MD_BLOCK_THEAD) {
        parser->open = NULL;
    }
    if (type == MD_BLOCK_H)
        block->anchor = make_anchor(parser->blocks, block->text->str);
    else if (type == MD_BLOCK_CODE && block->markup->len > 0)
        g_string_truncate(block->markup, block->markup->len - 1); /* the last line's end */
    else if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
        g_array_set_size(parser->numbers, parser->numbers->len - 1);
    else if (type == MD_BLOCK_QUOTE)
        parser->quotes--;
    return 0;
}

static const char *add_link(GrBlock *block, const MD_ATTRIBUTE *target)
{
    g_ptr_array_add(block->links, g_strndup(target->size ? target->text : "", target->size));
    return block->links->pdata[block->links->len - 1];
}

static gboolean leaves_folder(const MD_SPAN_A_DETAIL *link)
{
    return link->href.size >= 3 && strncmp(link->href.text, "../", 3) == 0;
}

static const char *span_attributes(MD_SPANTYPE type)
{
    if (type == MD_SPAN_EM)
        return "style='italic'";
    if (type == MD_SPAN_STRONG)
        return "weight='bold'";
    return "face='monospace' size='90%' insert_hyphens='false'";
}

static int on_enter_span(MD_SPANTYPE type, void *detail, void *data)
{
    Parser *parser = data;

    if (type == MD_SPAN_IMG && !parser->open) {
        add_link(open_block(parser, GR_BLOCK_PICTURE), &((MD_SPAN_IMG_DETAIL *)detail)->src);
    } else if (type == MD_SPAN_A) {
        GrBlock *block = current_block(parser);
        g_autofree char *tag = g_markup_printf_escaped(
            "<a href='%s'>", add_link(block, &((MD_SPAN_A_DETAIL *)detail)->href));
        g_string_append(block->markup, leaves_folder(detail) ? "" : tag);
    } else if (type != MD_SPAN_IMG) {
        g_string_append_printf(current_block(parser)->markup, "<span %s>", span_attributes(type));
    }
    return 0;
}

static int on_leave_span(MD_SPANTYPE type, void *detail, void *data)
{
    Parser *parser = data;
    GrBlock *block = current_block(parser);

    if (type == MD_SPAN_IMG && block->kind == GR_BLOCK_PICTURE)
        parser->open = NULL;
    else if (type == MD_SPAN_A)
        g_string_append(block->markup, leaves_folder(detail) ? "" : "</a>");
    else if (type != MD_SPAN_IMG)
        g_string_append(block->markup, "</span>");
    return 0;
}

static int on_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
    GrBlock *block = current_block(data);
    g_autofree char *plain = type == MD_TEXT_SOFTBR ? g_strdup(" ") : g_strndup(text, size);
    g_autofree char *markup = g_markup_escape_text(plain, -1);

    g_string_append(block->text, plain);
    if (type == MD_TEXT_CODE && block->kind != GR_BLOCK_CODE && size <= LONGEST_UNBROKEN)
        g_string_append_printf(block->markup, "<span allow_breaks='false'>%s</span>", markup);
    else
        g_string_append(block->markup, markup);
    return 0;
}

GPtrArray *gr_markdown_parse(const char *text)
{
    static const MD_PARSER callbacks = {
        .flags = MD_FLAG_TABLES | MD_FLAG_NOHTML,
        .enter_block = on_enter_block,
        .leave_block = on_leave_block,
        .enter_span = on_enter_span,
        .leave_span = on_leave_span,
        .text = on_text,
    };
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    Parser parser = {.blocks = g_ptr_array_new_with_free_func(block_free), .numbers = numbers};

    md_parse(text, (MD_SIZE)strlen(text), &callbacks, &parser);
    g_free(parser.bullet);
    return parser.blocks;
}
