document_sources = files('command-line.c', 'compare.c', 'document.c', 'history.c')
document_deps = [analysis_dep, dependency('json-glib-1.0'), dependency('libarchive')]

subdir('export')
subdir('project')

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, dependencies: document_deps),
  dependencies: document_deps,
)
