table_sources += files(
  'encoder.c',
  'gaps.c',
  'holdout.c',
  'problem.c',
  'relations.c',
  'roles.c',
  'sampler.c',
  'split.c',
  'test-file.c',
  'thin.c',
)
