app_sources += files(
  'composer.c',
  'delivery.c',
  'editor.c',
  'export-view.c',
  'figure-card.c',
  'page-form.c',
  'plot-input.c',
  'plot-keys.c',
  'plot.c',
  'preview.c',
)

templates += [
  'plot/composer-row.ui',
  'plot/composer.ui',
  'plot/editor-rows.ui',
  'plot/editor.ui',
  'plot/export-view.ui',
  'plot/figure-card.ui',
  'plot/plot.css',
  'plot/plot.ui',
  'plot/preview.ui',
]
