analysis_sources += files(
  'figures.c',
  'intervals.c',
  'labelled.c',
  'labels.c',
  'result.c',
  'row-tables.c',
  'sentences.c',
  'shape.c',
  'study-pack.c',
  'study.c',
  'tables.c',
  'view.c',
)
