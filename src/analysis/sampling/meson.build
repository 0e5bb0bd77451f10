analysis_sources += files(
  'cell-figures.c',
  'figures.c',
  'plan.c',
  'sampling.c',
  'sentences.c',
  'study.c',
  'summary.c',
  'tables.c',
  'trial.c',
)
