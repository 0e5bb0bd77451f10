analysis_sources = files(
  'analysis.c',
  'problem-notes.c',
  'registry.c',
  'report.c',
  'search-figure.c',
  'sheet.c',
)
analysis_deps = [granule_dep, figure_dep]

subdir('granule')
subdir('sampling')
subdir('predict')
subdir('forecast')
subdir('prototypes')
subdir('intervals')

analysis_dep = declare_dependency(
  link_with: static_library('analysis', analysis_sources, dependencies: analysis_deps),
  dependencies: analysis_deps,
)
