#include "table/read/tally.h"

#include <math.h>

/* A column is of numbers, or of times, when this share of its filled cells is. */
#define LEAST_SHARE 0.75

#define BIT GR_SPELLING_BIT

GrCitation gr_citation_of(const char *text, guint line)
{
    GrCitation example = {.line = line};
    const char *end = NULL;

    g_strlcpy(example.text, text, sizeof example.text);
    g_utf8_validate(example.text, -1, &end);
    example.text[end - example.text] = 0;
    return example;
}

static void vote_for_unit(GrTally *tally, const GrCell *cell)
{
    tally->with_unit++;
    if (tally->unit_lead == 0) {
        g_strlcpy(tally->unit.text, cell->unit.text, sizeof tally->unit.text);
        tally->currency = (cell->traits & GR_CELL_CURRENCY) != 0;
    }
    tally->unit_lead += g_str_equal(tally->unit.text, cell->unit.text) ? 1 : -1;
}

void gr_tally_add_rare(GrTally *tally, const GrCell *cell, const char *text, guint line)
{
    double first = NAN;

    tally->codes += (cell->traits & GR_CELL_CODE) != 0;
    tally->dotted += (cell->traits & GR_CELL_DOTTED) != 0;
    tally->zoned += (cell->traits & GR_CELL_ZONED) != 0;
    if (cell->unit.text[0])
        vote_for_unit(tally, cell);

    for (GrSpelling spelling = GR_SPELLING_POINT; spelling < GR_N_SPELLINGS; spelling++) {
        if (!(cell->spellings & BIT(spelling)))
            continue;
        const double value = cell->values[spelling], step = value - tally->last[spelling];
        tally->roughness[spelling] += tally->last[spelling] != 0 ? step * step : 0;
        tally->last[spelling] = value;
        if (isnan(first)) {
            first = value;
        } else if (value != first && !tally->two_ways.line) {
            tally->two_ways = gr_citation_of(text, line);
        }
    }
}

guint gr_tally_count(const GrTally *tally, guint spellings)
{
    guint count = 0;
    for (guint set = 0; set < G_N_ELEMENTS(tally->by_spellings); set++)
        count += (set << 1) & spellings ? tally->by_spellings[set] : 0;
    return count;
}

/* Those of the spellings that read the most cells. */
static guint best_of(const GrTally *tally, guint spellings)
{
    guint best = 0, most = 0;

    for (GrSpelling spelling = GR_SPELLING_POINT; spelling < GR_N_SPELLINGS; spelling++) {
        const guint count = spellings & BIT(spelling) ? gr_tally_count(tally, BIT(spelling)) : 0;
        if (count > most)
            best = 0;
        most = MAX(most, count);
        best |= count == most ? spellings & BIT(spelling) : 0;
    }
    return best;
}

static gboolean is_single(guint spellings)
{
    return (spellings & (spellings - 1)) == 0;
}

static gboolean holds_values(const GrTally *tally, guint spellings)
{
    const guint n_filled = gr_tally_count(tally, ~0U) + tally->words;
    /* Cells with unlike units, such as “1 star” and “2 stars”, are labels. */
    const guint unlike =
        spellings & GR_SPELLINGS_NUMBER ? (tally->with_unit - tally->unit_lead) / 2 : 0;
    return gr_tally_count(tally, spellings) - unlike >= LEAST_SHARE * n_filled;
}

void gr_habits_learn(GrHabits *habits, const GrTally *tally)
{
    const guint families[] = {GR_SPELLINGS_NUMBER, BIT(GR_SPELLING_DMY) | BIT(GR_SPELLING_MDY)};

    for (gsize i = 0; i < G_N_ELEMENTS(families); i++) {
        const guint best = best_of(tally, families[i]);
        if (is_single(best) && holds_values(tally, families[i]))
            habits->shown |= best;
    }
}

static guint prefer(guint spellings, guint preferred)
{
    return spellings & preferred ? spellings & preferred : spellings;
}

static GrSpelling first_of(guint spellings)
{
    return g_bit_nth_lsf(spellings, -1);
}

/* Every mark in the column has three digits after it, and nothing in the file settles it. */
static void break_number_tie(const GrTally *tally, const GrHabits *habits, GrVerdict *verdict)
{
    const gboolean commas = strchr(tally->two_ways.text, ',') != NULL;
    const gboolean continental = habits->separator == GR_SEPARATOR_SEMICOLON;

    verdict->spelling = commas && continental ? GR_SPELLING_COMMA : GR_SPELLING_POINT;
    verdict->doubtful = commas ? habits->separator != GR_SEPARATOR_COMMA : continental;
}

/* The guess is the order in which the dates run most smoothly. */
static void break_date_tie(const GrTally *tally, guint tied, GrVerdict *verdict)
{
    const double *roughness = tally->roughness;
    const guint usual = tied & (BIT(GR_SPELLING_DMY) | BIT(GR_SPELLING_MDY));

    /* Two-digit years come first so seldom that it takes evidence even to raise a doubt. */
    if (usual && !(10 * roughness[GR_SPELLING_YMD] < roughness[first_of(usual)]))
        tied &= ~BIT(GR_SPELLING_YMD);
    tied &= GR_SPELLINGS_DATE;

    verdict->spelling = first_of(tied);
    verdict->doubtful = !is_single(tied);
    for (GrSpelling order = GR_SPELLING_DMY; order <= GR_SPELLING_YMD; order++)
        if (tied & BIT(order) && roughness[order] < roughness[verdict->spelling])
            verdict->spelling = order;
}

static void choose_spelling(const GrTally *tally, guint family, GrSpelling hint,
                            const GrHabits *habits, GrVerdict *verdict)
{
    if (family & habits->set)
        family &= habits->set | BIT(GR_SPELLING_CLOCK);

    guint tied = prefer(best_of(tally, family), BIT(hint));
    if (tally->dotted > 0)
        tied = prefer(tied, ~BIT(GR_SPELLING_MDY));
    tied = prefer(tied, habits->shown);

    verdict->spelling = first_of(tied);
    if (is_single(tied) || !tally->two_ways.line)
        return;
    if (family & GR_SPELLINGS_NUMBER)
        break_number_tie(tally, habits, verdict);
    else
        break_date_tie(tally, tied, verdict);
}

static guint family_of(const GrTally *tally, GrReadAs asked)
{
    switch (asked) {
    case GR_READ_AUTO:
        if (tally->codes > 0 && tally->digits == gr_tally_count(tally, ~0U))
            return 0;
        if (holds_values(tally, GR_SPELLINGS_NUMBER))
            return GR_SPELLINGS_NUMBER;
        return holds_values(tally, GR_SPELLINGS_TIME) ? GR_SPELLINGS_TIME : 0;
    case GR_READ_NUMBER:
        return GR_SPELLINGS_NUMBER;
    case GR_READ_POINT:
    case GR_READ_COMMA:
        return BIT(GR_SPELLING_POINT + asked - GR_READ_POINT);
    case GR_READ_TIME:
        return GR_SPELLINGS_TIME;
    case GR_READ_DMY:
    case GR_READ_MDY:
    case GR_READ_YMD:
        return BIT(GR_SPELLING_DMY + asked - GR_READ_DMY);
    default:
        return 0;
    }
}

GrVerdict gr_tally_judge(const GrTally *tally, GrReadAs asked, GrSpelling hint,
                         const GrHabits *habits)
{
    const guint family = family_of(tally, asked);
    GrVerdict verdict = {.spelling = GR_SPELLING_WORDS};

    if (family == 0)
        return verdict;
    choose_spelling(tally, family, hint, habits, &verdict);
    verdict.from_numbers =
        family & GR_SPELLINGS_DATE &&
        gr_tally_count(tally, GR_SPELLINGS_NUMBER) > gr_tally_count(tally, family);

    const gboolean most_have_unit = 2 * tally->with_unit > gr_tally_count(tally, family);
    if (family & GR_SPELLINGS_NUMBER && (most_have_unit || tally->currency)) {
        verdict.unit = tally->unit;
        verdict.needs_unit = !tally->currency;
    }
    return verdict;
}
