analysis_sources += files(
  'check-figures.c',
  'fits.c',
  'forecast.c',
  'notes.c',
  'params.c',
  'period-text.c',
  'result.c',
  'sentences.c',
  'series-figures.c',
  'tables.c',
  'view.c',
)
