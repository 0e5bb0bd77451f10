app_sources += files(
  'control-column.c',
  'control-columns.c',
  'control-field.c',
  'control.c',
  'settings-panel.c',
  'subject.c',
)
templates += ['settings/column-list.ui', 'settings/settings-panel.ui']
