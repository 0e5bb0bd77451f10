granule_sources += files(
  'cases.c',
  'chance.c',
  'criteria.c',
  'estimate.c',
  'exam.c',
  'lineup.c',
  'multiway.c',
  'pairs.c',
  'ranges.c',
  'validation.c',
)
