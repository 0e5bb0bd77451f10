document_sources = files('document.c')
document_deps = [analysis_dep]

subdir('export')

document_dep = declare_dependency(
  link_with: static_library('document', document_sources, dependencies: document_deps),
  dependencies: document_deps,
)
