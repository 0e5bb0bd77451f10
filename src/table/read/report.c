/* What the account says of each column. */
#include "table/read/draft.h"

#include <glib/gi18n.h>
#include <math.h>

static void report_spelling(const GrDraft *draft, GrAccount *account)
{
    static const char *const doubts[] = {
        [GR_SPELLING_POINT] =
            N_("In “%s”, “%s” on line %u was read with a decimal point and thousands commas, but "
               "it could be the other way round. Set “Decimal mark” (--decimal point or comma)."),
        [GR_SPELLING_COMMA] =
            N_("In “%s”, “%s” on line %u was read with a decimal comma, but the comma could mark "
               "thousands. Set “Decimal mark” (--decimal point or comma)."),
        [GR_SPELLING_DMY] = N_("In “%s”, “%s” on line %u was read day first, but the dates could "
                               "be in another order. Set “Date order” (--dates dmy, mdy or ymd)."),
        [GR_SPELLING_MDY] = N_("In “%s”, “%s” on line %u was read month first, but the dates could "
                               "be in another order. Set “Date order” (--dates dmy, mdy or ymd)."),
        [GR_SPELLING_YMD] = N_("In “%s”, “%s” on line %u was read year first, but the dates could "
                               "be in another order. Set “Date order” (--dates dmy, mdy or ymd)."),
    };
    const GrCitation *example = &draft->tally.two_ways;
    const GrSpelling spelling = draft->verdict.spelling;

    if (draft->verdict.doubtful)
        gr_account_doubt(account, _(doubts[spelling]), draft->id, example->text, example->line);
    else if (example->line && gr_draft_holds_numbers(draft) &&
             strchr(example->text, spelling == GR_SPELLING_POINT ? ',' : '.'))
        gr_account_note(account,
                        _("In “%s”, the mark in numbers such as “%s” separates thousands."),
                        draft->id, example->text);
    if (gr_draft_holds_numbers(draft) && draft->column->type == GR_COLUMN_TIME)
        gr_account_note(account, _("The numbers in “%s” were read as dates, because of its name."),
                        draft->id);
    if (draft->tally.zoned > 0 && draft->column->type == GR_COLUMN_TIME)
        gr_account_note(account,
                        _("The times in “%s” state their time zone, and are given in UTC."),
                        draft->id);
}

/* Then the cells that both spellings read may be in either. A stray typing error is no mixture. */
static gboolean mixes_spellings(const GrDraft *draft)
{
    const guint family = gr_draft_holds_numbers(draft)
                             ? GR_SPELLINGS_NUMBER
                             : GR_SPELLINGS_DATE & ~GR_SPELLING_BIT(GR_SPELLING_YMD);
    const guint n_read = gr_tally_count(&draft->tally, GR_SPELLING_BIT(draft->verdict.spelling));
    return draft->tally.two_ways.line && family & GR_SPELLING_BIT(draft->verdict.spelling) &&
           gr_tally_count(&draft->tally, family) - n_read > n_read / 100;
}

static void report_unread(const GrDraft *draft, GrAccount *account)
{
    const guint n = draft->n_unread;
    g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func(g_free);

    for (guint i = 0; i < draft->unread->len; i++) {
        const GrCitation *example = &g_array_index(draft->unread, GrCitation, i);
        gr_account_unread(account, example->line, draft->id, example->text);
        if (i < 3) {
            g_autofree char *text = gr_excerpt(example->text, strlen(example->text));
            g_ptr_array_add(examples, g_strdup_printf(_("“%s” on line %u"), text, example->line));
        }
    }

    g_autofree char *list = gr_text_list(gr_texts_of(examples), examples->len);
    if (n > examples->len)
        gr_account_note(account,
                        ngettext("In “%s”, %s cell could not be read and is a gap, such as %s.",
                                 "In “%s”, %s cells could not be read and are gaps, such as %s.",
                                 n),
                        draft->id, gr_text_count(n).text, list);
    else
        gr_account_note(account,
                        ngettext("In “%s”, %s cell could not be read and is a gap: %s.",
                                 "In “%s”, %s cells could not be read and are gaps: %s.", n),
                        draft->id, gr_text_count(n).text, list);
    if (draft->asked != GR_READ_AUTO)
        return;
    if (mixes_spellings(draft))
        gr_account_doubt(account,
                         _("“%s” mixes ways of writing its values, so “%s” on line %u may be "
                           "misread. Make the column uniform, or set its type (--type)."),
                         draft->id, draft->tally.two_ways.text, draft->tally.two_ways.line);
    else if (n > 3 && n > draft->column->summary.count / 10)
        gr_account_doubt(account,
                         _("Many cells of “%s” could not be read, such as %s. Set the column’s "
                           "type (--type), or name the marks that mean a gap (--missing)."),
                         draft->id, (char *)examples->pdata[0]);
}

static void report_suspect(const GrDraft *draft, GrCode code, GrAccount *account)
{
    gr_account_note(account,
                    ngettext("In “%s”, %s may stand for a missing value (%s cell); it was kept.",
                             "In “%s”, %s may stand for a missing value (%s cells); it was kept.",
                             code.count),
                    draft->id, gr_text_number(code.value, 15).text, gr_text_count(code.count).text);
}

/* One sentence for all the columns that share a code. */
static void report_code(const GrDraft *drafts, guint n, double value, GrAccount *account)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    guint count = 0;

    for (const GrDraft *draft = drafts; draft < drafts + n; draft++) {
        for (const GrCode *code = draft->codes; code < draft->codes + 2; code++) {
            if (code->sure && code->value == value) {
                g_ptr_array_add(names, g_strdup_printf(_("“%s”"), draft->id));
                count += code->count;
            }
        }
    }
    g_autofree char *list = gr_text_list(gr_texts_of(names), 4);
    gr_account_note(account,
                    ngettext("In %s, %s was read as a code for a missing value (%s cell). “Keep "
                             "codes” (--keep-codes) switches it back.",
                             "In %s, %s was read as a code for a missing value (%s cells). “Keep "
                             "codes” (--keep-codes) switches it back.",
                             count),
                    list, gr_text_number(value, 15).text, gr_text_count(count).text);
}

static void settle_type(const GrDraft *draft, GrAccount *account)
{
    static const GrReadAs types[] = {
        [GR_SPELLING_POINT] = GR_READ_POINT, [GR_SPELLING_COMMA] = GR_READ_COMMA,
        [GR_SPELLING_DMY] = GR_READ_DMY,     [GR_SPELLING_MDY] = GR_READ_MDY,
        [GR_SPELLING_YMD] = GR_READ_YMD,     [GR_SPELLING_CLOCK] = GR_READ_TIME,
    };
    g_ptr_array_add(
        account->settling_types,
        g_strconcat(draft->id, "=", gr_read_as_choices[types[draft->verdict.spelling]].id, NULL));
}

static void report_column(const GrDraft *draft, GrAccount *account)
{
    const guint n_values = gr_tally_count(&draft->tally, ~0U);
    const guint n_doubts = account->doubts->len;

    report_spelling(draft, account);
    if (draft->unread)
        report_unread(draft, account);
    if (account->doubts->len > n_doubts)
        settle_type(draft, account);
    for (const GrCode *code = draft->codes; code < draft->codes + 2; code++)
        if (code->count > 0 && !code->sure)
            report_suspect(draft, *code, account);
    if (draft->joined[0]) {
        g_autofree char *kept = gr_excerpt(draft->joined[0], strlen(draft->joined[0]));
        g_autofree char *other = gr_excerpt(draft->joined[1], strlen(draft->joined[1]));
        gr_account_note(account, _("In “%s”, spellings such as “%s” and “%s” are one category."),
                        draft->id, kept, other);
    }
    if (!draft->levels || draft->asked != GR_READ_AUTO || n_values <= draft->tally.words)
        return;
    if (draft->tally.codes > 0)
        gr_account_note(account,
                        _("“%s” was read as labels, since numbers would lose some of its digits."),
                        draft->id);
    else
        gr_account_note(account,
                        _("“%s” was read as labels, since too many of its cells are not numbers or "
                          "dates of one kind."),
                        draft->id);
}

void gr_drafts_report(const GrDraft *drafts, guint n, GrAccount *account)
{
    g_autoptr(GHashTable) codes = g_hash_table_new(g_double_hash, g_double_equal);

    for (const GrDraft *draft = drafts; draft < drafts + n; draft++) {
        if (draft->column)
            report_column(draft, account);
        for (const GrCode *code = draft->codes; code < draft->codes + 2; code++)
            if (code->sure && g_hash_table_add(codes, (double *)&code->value))
                report_code(drafts, n, code->value, account);
    }
}

void gr_drafts_doubt_totals(const GrDraft *drafts, guint n, guint line, GrAccount *account)
{
    guint n_sums = 0;

    for (const GrDraft *draft = drafts; draft < drafts + n; draft++) {
        const GrColumn *column = draft->column;
        if (!column || column->type != GR_COLUMN_NUMBER ||
            isnan(column->values[column->n_rows - 1]))
            continue;
        const double last = column->values[column->n_rows - 1];
        const double above = column->summary.mean * column->summary.count - last;
        if (column->summary.count < 4 || !(fabs(last - above) <= 1e-4 * fabs(last)))
            return;
        /* A single 1 among zeros equals the sum of another. */
        n_sums += fabs(last) > 1;
    }
    if (n_sums == 0 || (n_sums == 1 && drafts->column && drafts->column->n_rows < 10))
        return;
    gr_account_doubt(account,
                     _("Line %u was read as a row, but it holds the sums of the rows above it. Set "
                       "“Last line” (--last-line)."),
                     line);
    gr_record_put(&account->settling, "last-line", GR_INTEGER(line));
}
