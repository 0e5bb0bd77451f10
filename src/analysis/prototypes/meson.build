analysis_sources += files(
  'common.c',
  'compute.c',
  'figures.c',
  'prototypes.c',
  'result.c',
  'sentences.c',
  'stability-report.c',
  'stability.c',
  'tables.c',
)
