app_sources += files(
  'column-panel.c',
  'data-page.c',
  'filter-bar.c',
  'grid-draw.c',
  'grid-text.c',
  'grid.c',
  'histogram.c',
  'import-view.c',
  'notes-view.c',
  'raw-text.c',
  'row-order.c',
  'table-input.c',
  'table-view.c',
  'type-list.c',
)

templates += [
  'data/column-panel.ui',
  'data/data-page.ui',
  'data/data.css',
  'data/filter-bar.ui',
  'data/import-view.ui',
  'data/notes-view.ui',
  'data/type-list.ui',
]
