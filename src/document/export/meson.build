document_sources += files(
  'booklet.c',
  'cells.c',
  'export-all.c',
  'figures.c',
  'latex.c',
  'methods.c',
  'numbers.c',
  'save.c',
  'table-text.c',
)
