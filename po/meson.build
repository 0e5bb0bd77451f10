# po/update keeps the template and the catalogues up to date.
catalogues = i18n.gettext(
  meson.project_name(),
  preset: 'glib',
  args: ['--add-comments=Translators', '--add-location=file'] + translatable_data,
)[0]
