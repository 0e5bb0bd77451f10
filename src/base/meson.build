base_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  # Named before GSL, so that GSL's matrix products resolve to it and not to GSL's slow CBLAS.
  dependency('openblas'),
  dependency('gsl'),
  cc.find_library('m'),
]

base_dep = declare_dependency(
  link_with: static_library(
    'base',
    'error.c',
    'job.c',
    'language.c',
    'pages.c',
    'parallel.c',
    'param.c',
    'process.c',
    'random.c',
    'record.c',
    'rows.c',
    'settings.c',
    'source.c',
    'spool.c',
    'text.c',
    include_directories: includes,
    dependencies: base_deps,
  ),
  include_directories: includes,
  dependencies: base_deps,
)
