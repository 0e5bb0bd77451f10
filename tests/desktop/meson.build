test(
  'desktop-files',
  find_program('files'),
  args: [
    desktop_files['desktop'],
    desktop_files['metainfo.xml'],
    desktop_files['mime.xml'],
    man_pages,
    cli,
    meson.project_version(),
  ],
  suite: 'desktop',
  protocol: 'tap',
  timeout: 120,
)
