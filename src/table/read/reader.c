/* A sample of the rows gives a first verdict on each column. Reading by it tallies every cell, and
 * the few columns whose verdict then changes are read again: no guess rests on the sample alone. */
#include "table/read/reader.h"

#include "base/error.h"
#include "base/pages.h"
#include "base/parallel.h"
#include "table/read/body.h"
#include "table/read/decode.h"
#include "table/read/draft.h"

#include <glib/gi18n.h>

/* A sample with so many words and nothing else settles a column. */
#define SURELY_WORDS 50

typedef struct {
    const GrSource *source;
    const GrRecipe *recipe;
    const GrJob *job;
    GrJob *progress;
    GBytes *text;
    gsize weight; /* of all the columns' words; atomic */
    GrAccount *account;
    GrLayout *layout;
    GrBody *body;
    GPtrArray *ids;
    GrDraft *drafts;
    GrHabits habits; /* as far as the tallies show them */
} Reader;

static void reader_clear(Reader *reader)
{
    for (guint i = 0; reader->drafts && i < reader->layout->width; i++)
        gr_draft_clear(&reader->drafts[i]);
    g_free(reader->drafts);
    g_clear_pointer(&reader->ids, g_ptr_array_unref);
    g_clear_pointer(&reader->body, gr_body_free);
    g_clear_pointer(&reader->layout, gr_layout_free);
    gr_account_free(reader->account);
    g_clear_pointer(&reader->text, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, reader_clear)

static void start_drafts(Reader *reader)
{
    const GrLayout *layout = reader->layout;

    reader->ids = gr_layout_column_ids(layout, reader->account);
    reader->drafts = g_new(GrDraft, layout->width);
    for (guint i = 0; i < layout->width; i++)
        reader->drafts[i] = (GrDraft){
            .id = reader->ids->pdata[i],
            .unit = i < layout->units->len ? layout->units->pdata[i] : NULL,
            .named = i < layout->names->len && *(char *)layout->names->pdata[i],
            .asked = i < layout->declared->len ? g_array_index(layout->declared, GrReadAs, i)
                                               : GR_READ_AUTO,
            .most_listed = MAX(3, GR_ACCOUNT_MOST_LISTED / layout->width),
            .tallying = TRUE,
        };
}

static void follow_table(Reader *reader, const GrTable *like)
{
    static const GrReadAs by_type[] = {
        [GR_COLUMN_NUMBER] = GR_READ_NUMBER,
        [GR_COLUMN_CATEGORY] = GR_READ_CATEGORY,
        [GR_COLUMN_TIME] = GR_READ_TIME,
        [GR_COLUMN_TEXT] = GR_READ_TEXT,
    };
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) matched = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < reader->layout->width; i++)
        g_hash_table_insert(unmatched, (char *)reader->drafts[i].id, &reader->drafts[i]);

    /* By the name in the first file, and failing that by the name that the user gave. */
    for (guint i = 0; i < 2 * like->n_columns; i++) {
        const GrColumn *column = like->columns[i < like->n_columns ? i : i - like->n_columns];
        const char *name = i < like->n_columns ? column->id : column->name;
        GrDraft *draft = g_hash_table_lookup(unmatched, name);
        if (!draft || !g_hash_table_add(matched, (GrColumn *)column))
            continue;
        g_hash_table_remove(unmatched, name);
        draft->id = column->id;
        draft->like = column;
        draft->asked = by_type[column->type];
    }
}

static void add_mark(GrDraft *draft, const char *mark)
{
    if (!draft->marks)
        draft->marks = g_ptr_array_new();
    g_ptr_array_add(draft->marks, (char *)mark);
}

static gboolean follow_recipe(Reader *reader, GError **error)
{
    const GrRecipe *recipe = reader->recipe;
    const GrTexts ids = gr_texts_of(reader->ids);
    const GrParam types = {
        .label = N_("Column type"), .type = GR_PARAM_CHOICE, .choices = gr_read_as_choices};
    const char *value = NULL;

    for (gsize i = 0; i < recipe->types.n; i++) {
        const int column = gr_recipe_split(recipe->types.at[i], "=", ids, &value);
        if (column < 0)
            return gr_recipe_fail_unmatched("type", recipe->types.at[i], ids, error);
        if (!gr_param_check(&types, GR_TEXT(value), error))
            return FALSE;
        reader->drafts[column].asked = gr_param_find_choice(&types, value);
    }
    for (gsize i = 0; i < recipe->keep_codes.n; i++) {
        const int column = gr_recipe_find_column(recipe->keep_codes.at[i], ids);
        if (column < 0)
            return gr_recipe_fail_unmatched("keep-codes", recipe->keep_codes.at[i], ids, error);
        reader->drafts[column].keep_codes = TRUE;
    }
    for (gsize i = 0; i < recipe->missing.n; i++) {
        const int column = gr_recipe_split(recipe->missing.at[i], "=", ids, &value);
        if (column >= 0)
            add_mark(&reader->drafts[column], value);
        for (guint each = 0; column < 0 && each < ids.n; each++)
            add_mark(&reader->drafts[each], recipe->missing.at[i]);
    }
    return TRUE;
}

static GrHabits find_habits(const Reader *reader)
{
    const GrRecipe *recipe = reader->recipe;
    GrHabits habits = {.separator = reader->layout->separator};

    if (recipe->decimal > 0)
        habits.set |= GR_SPELLING_BIT(GR_SPELLING_POINT + recipe->decimal - 1);
    if (recipe->dates > 0)
        habits.set |= GR_SPELLING_BIT(GR_SPELLING_DMY + recipe->dates - 1);
    for (guint i = 0; i < reader->layout->width; i++)
        gr_habits_learn(&habits, &reader->drafts[i].tally);
    return habits;
}

static GrVerdict judge(const GrDraft *draft, const GrHabits *habits)
{
    return gr_tally_judge(&draft->tally, draft->asked,
                          draft->like ? draft->like->spelling : GR_SPELLING_WORDS, habits);
}

/* Labels that are nearly all different outweigh the text, which then makes room for them. */
static void add_weight(Reader *reader, gsize more)
{
    const gsize limit = g_bytes_get_size(reader->text) / 2;
    const gsize before = g_atomic_pointer_add(&reader->weight, more);

    if (before <= limit && before + more > limit)
        gr_decode_make_room(reader->text, reader->job, NULL);
}

static void visit(guint column, const GrRows *rows, guint first_row, gpointer work)
{
    Reader *reader = work;
    GrDraft *draft = &reader->drafts[column];
    const gsize weight = draft->levels ? gr_levels_weight(draft->levels) : 0;

    gr_draft_take(draft, rows, column, first_row);
    if (draft->levels && gr_levels_weight(draft->levels) > weight)
        add_weight(reader, gr_levels_weight(draft->levels) - weight);
}

static gboolean start_storing(gsize index, gpointer work, GError **error)
{
    const Reader *reader = work;
    GrDraft *draft = &reader->drafts[index];
    const gsize size = reader->body->most_rows * sizeof(double);

    draft->values = gr_pages_try_new(size);
    if (!draft->values)
        return gr_source_fail_memory(reader->source->name, error);
    gr_draft_restart(draft, judge(draft, &reader->habits), reader->body->most_rows, reader->job);
    draft->tallying = draft->asked < GR_READ_CATEGORY && !(draft->tally.words >= SURELY_WORDS &&
                                                           gr_tally_count(&draft->tally, ~0U) == 0);
    if (draft->tallying)
        draft->tally = (GrTally){0};
    return gr_pages_prepare(draft->values, size, reader->job, error);
}

static gboolean stores_alike(GrVerdict a, GrVerdict b, const GrDraft *draft)
{
    /* Whole numbers, and dates with the year first, are the same in several spellings. */
    const guint both = GR_SPELLING_BIT(a.spelling) | GR_SPELLING_BIT(b.spelling);
    const guint n_read = gr_tally_count(&draft->tally, both);
    const gboolean alike =
        a.spelling == b.spelling ||
        (!(both & GR_SPELLING_BIT(GR_SPELLING_WORDS)) && !draft->tally.two_ways.line &&
         gr_tally_count(&draft->tally, GR_SPELLING_BIT(a.spelling)) == n_read &&
         gr_tally_count(&draft->tally, GR_SPELLING_BIT(b.spelling)) == n_read);
    return alike && g_str_equal(a.unit.text, b.unit.text) && a.needs_unit == b.needs_unit &&
           a.from_numbers == b.from_numbers;
}

/* Whether any column must be read again. */
static gboolean revise(Reader *reader)
{
    gboolean any = FALSE;

    reader->habits = find_habits(reader);
    for (GrDraft *draft = reader->drafts; draft < reader->drafts + reader->layout->width; draft++) {
        const GrVerdict verdict = judge(draft, &reader->habits);
        draft->tallying = draft->storing = FALSE;
        if (!stores_alike(verdict, draft->verdict, draft))
            gr_draft_restart(draft, verdict, reader->body->most_rows, reader->job);
        draft->verdict = verdict;
        any |= draft->storing;
    }
    return any;
}

static gboolean finish_draft(gsize index, gpointer work, GError **error)
{
    const Reader *reader = work;
    GrDraft *draft = &reader->drafts[index];

    if (draft->out_of_memory) {
        g_clear_pointer(&draft->levels, gr_levels_free);
        return gr_source_fail_memory(reader->source->name, error);
    }
    return gr_draft_finish(draft, reader->body->n_rows, reader->job, error);
}

static gboolean fail_without_rows(const Reader *reader, GError **error)
{
    const GrAccount *account = reader->account;

    if (account->n_skipped[GR_SKIP_LONG] + account->n_skipped[GR_SKIP_SHORT] > 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("No row of “%s” has as many cells as its header. Check “Separator” "
                         "(--separator) and “First line” (--first-line)."),
                       reader->source->name);
    if (reader->recipe->first_line > 0 || reader->recipe->last_line > 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has no rows in those lines. Check “First line” (--first-line) and "
                         "“Last line” (--last-line)."),
                       reader->source->name);
    if (reader->layout->names->len > 0)
        return gr_fail(error, GR_ERROR_DATA,
                       _("“%s” has a header but no rows of data. Export the table again with its "
                         "rows."),
                       reader->source->name);
    return gr_fail(error, GR_ERROR_DATA,
                   _("“%s” is empty. Choose a file with a table in it, or export the table again."),
                   reader->source->name);
}

static gboolean read_columns(Reader *reader, GError **error)
{
    GrBody *body = reader->body;

    if (!gr_body_sample(body, visit, reader, reader->job, error))
        return FALSE;
    reader->habits = find_habits(reader);
    if (!gr_parallel_for(reader->job, reader->layout->width, start_storing, reader, error) ||
        !gr_body_read(body, visit, reader, reader->account, reader->job, reader->progress, error))
        return FALSE;
    if (body->n_rows == 0)
        return fail_without_rows(reader, error);
    if (revise(reader) && !gr_body_read(body, visit, reader, NULL, reader->job, NULL, error))
        return FALSE;
    return gr_parallel_for(reader->job, reader->layout->width, finish_draft, reader, error);
}

static const char *choice_id(const char *key, guint choice)
{
    return gr_settings_find_param(gr_recipe_groups, key)->choices[choice].id;
}

static void put_choice(GrRecord **found, const char *key, guint choice)
{
    gr_record_put(found, key, GR_TEXT(choice_id(key, choice)));
}

static GrRecord *describe_guesses(const Reader *reader, const char *encoding)
{
    const GrLayout *layout = reader->layout;
    const char quote = layout->dialect.quote;
    GrRecord *found = gr_record_new();
    guint decimal = 1, dates = 0;

    for (const GrDraft *draft = reader->drafts; draft < reader->drafts + layout->width; draft++) {
        const GrSpelling spelling = draft->verdict.spelling;
        if (spelling == GR_SPELLING_COMMA)
            decimal = 2;
        if (GR_SPELLING_BIT(spelling) & GR_SPELLINGS_DATE && draft->tally.two_ways.line)
            dates = spelling - GR_SPELLING_DMY + 1;
    }
    gr_record_put(&found, "encoding", GR_TEXT(encoding));
    gr_record_put(&found, "first-line", GR_INTEGER(layout->first_line));
    gr_record_put(&found, "last-line", GR_INTEGER(reader->body->last_line));
    put_choice(&found, "separator", layout->separator);
    put_choice(&found, "quote",
               quote == '"' ? GR_QUOTE_DOUBLE
               : quote      ? GR_QUOTE_SINGLE
                            : GR_QUOTE_NONE);
    put_choice(&found, "header", layout->names->len > 0 ? GR_ANSWER_YES : GR_ANSWER_NO);
    put_choice(&found, "units-row", layout->has_units ? GR_ANSWER_YES : GR_ANSWER_NO);
    put_choice(&found, "decimal", decimal);
    put_choice(&found, "dates", dates);
    return found;
}

static gboolean hand_over(Reader *reader, GrImport *import, GError **error)
{
    GrAccount *account = reader->account;
    g_autoptr(GPtrArray) columns = g_ptr_array_new();

    gr_account_note_skips(account);
    for (const GrDraft *draft = reader->drafts; draft < reader->drafts + reader->layout->width;
         draft++) {
        if (!draft->column)
            continue;
        if (draft->like && draft->unread) {
            const GrCitation *first = &g_array_index(draft->unread, GrCitation, 0);
            return gr_fail(
                error, GR_ERROR_DATA,
                _("In “%s”, the column “%s” has “%s” on line %u, which is not a value of "
                  "its kind. Correct the cell, or leave it empty."),
                reader->source->name, draft->like->name, first->text, first->line);
        }
        g_ptr_array_add(columns, draft->column);
    }
    if (columns->len == 0)
        return fail_without_rows(reader, error);

    gr_drafts_report(reader->drafts, reader->layout->width, account);
    if (reader->recipe->last_line == 0)
        gr_drafts_doubt_totals(reader->drafts, reader->layout->width, reader->body->last_line,
                               account);

    const guint n_dropped = reader->layout->width - columns->len;
    if (n_dropped > 0)
        gr_account_note(account,
                        ngettext("%s empty column without a name was left out.",
                                 "%s empty columns without a name were left out.", n_dropped),
                        gr_text_count(n_dropped).text);
    import->whole = gr_table_new((GrColumn *const *)columns->pdata, columns->len);
    import->doubts = g_ptr_array_ref(account->doubts);
    import->notes = g_ptr_array_copy(account->doubts, (GCopyFunc)(void (*)(void))g_strdup, NULL);
    for (guint i = 0; i < account->notes->len; i++)
        g_ptr_array_add(import->notes, g_strdup(account->notes->pdata[i]));
    import->settling =
        gr_record_with(account->settling, "type",
                       GR_TEXTS(account->settling_types->pdata, account->settling_types->len));
    import->skipped = gr_account_skipped_table(account);
    import->unread = gr_account_unread_table(account);
    return TRUE;
}

gboolean gr_read(const GrSource *source, const GrRecipe *recipe, const GrTable *like,
                 const GrJob *job, GrJob *progress, GrImport *import, GError **error)
{
    g_auto(Reader) reader = {.source = source,
                             .recipe = recipe,
                             .job = job,
                             .progress = progress,
                             .account = gr_account_new()};
    const GrStretch bytes = gr_stretch_of(source->bytes);

    if (bytes.start == bytes.end)
        return gr_fail(
            error, GR_ERROR_DATA,
            _("“%s” is empty. Choose a file with a table in it, or export the table again."),
            source->name);
    if (!gr_source_check_start(source->name, bytes.start, bytes.end - bytes.start, error))
        return FALSE;

    g_autofree char *encoding = g_strdup(recipe->encoding);
    if (!(reader.text = gr_decode(source, &encoding, job, error)) ||
        !(reader.layout =
              gr_layout_find(gr_stretch_of(reader.text), recipe, reader.account, error)))
        return FALSE;
    if (!recipe->encoding && !g_str_has_prefix(encoding, "UTF-") && !g_str_equal(encoding, "ASCII"))
        gr_account_note(reader.account,
                        _("The file was read in the encoding %s. If letters look wrong, set "
                          "“Encoding” (--encoding)."),
                        encoding);
    gr_job_plan(progress, 1, (double)(reader.layout->body.end - reader.layout->body.start));
    if (!(reader.body = gr_body_survey(reader.layout, recipe, job, error)))
        return FALSE;

    start_drafts(&reader);
    if (like)
        follow_table(&reader, like);
    if (!follow_recipe(&reader, error) || !read_columns(&reader, error) ||
        !hand_over(&reader, import, error))
        return FALSE;
    gr_pages_release(bytes.start, bytes.end - bytes.start);
    import->found = describe_guesses(&reader, encoding);
    gr_job_advance(progress, 1, 0);
    return TRUE;
}
