/* The ways in which a file can spell the cells of a column. A column has just one. */
#pragma once

typedef enum {
    GR_SPELLING_WORDS,
    GR_SPELLING_POINT, /* 1,234.5 */
    GR_SPELLING_COMMA, /* 1.234,5 */
    GR_SPELLING_DMY,   /* a date that can be read in only one way suits all three orders */
    GR_SPELLING_MDY,
    GR_SPELLING_YMD,
    GR_SPELLING_CLOCK, /* a time of day */
    GR_N_SPELLINGS,
} GrSpelling;

#define GR_SPELLING_BIT(spelling) (1U << (spelling))
#define GR_SPELLINGS_NUMBER                                                                        \
    (GR_SPELLING_BIT(GR_SPELLING_POINT) | GR_SPELLING_BIT(GR_SPELLING_COMMA))
#define GR_SPELLINGS_DATE                                                                          \
    (GR_SPELLING_BIT(GR_SPELLING_DMY) | GR_SPELLING_BIT(GR_SPELLING_MDY) |                         \
     GR_SPELLING_BIT(GR_SPELLING_YMD))
#define GR_SPELLINGS_TIME (GR_SPELLINGS_DATE | GR_SPELLING_BIT(GR_SPELLING_CLOCK))
