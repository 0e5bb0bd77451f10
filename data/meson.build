# The icons and examples are built into the application, so that it runs from the build tree too.
app_icon = 'icons/scalable/apps/@0@.svg'.format(application_id)
symbolic_icon = 'icons/scalable/apps/@0@-symbolic.svg'.format(application_id)
icons = [app_icon, symbolic_icon]
foreach name : [
  'data',
  'forecast',
  'granule',
  'help',
  'intervals',
  'predict',
  'prototypes',
  'sampling',
  'stability',
]
  icons += 'icons/scalable/actions/granary-@0@-symbolic.svg'.format(name)
endforeach

examples = []
foreach name : ['breast-cancer', 'carbon-dioxide', 'diabetes', 'waves', 'wine']
  examples += 'examples/@0@.csv'.format(name)
endforeach

datadir = get_option('datadir')
install_data(app_icon, install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(symbolic_icon, install_dir: datadir / 'icons/hicolor/symbolic/apps')

schema = application_id + '.gschema.xml'
translatable_data = ['data' / schema]
desktop_files = {}
foreach kind, folder : {
  'desktop': 'applications',
  'metainfo.xml': 'metainfo',
  'mime.xml': 'mime/packages',
}
  name = application_id + '.' + kind
  translatable_data += 'data' / name + '.in'
  desktop_files += {
    kind: i18n.merge_file(
      input: name + '.in',
      output: name,
      type: kind == 'desktop' ? 'desktop' : 'xml',
      po_dir: '../po',
      install: true,
      install_dir: datadir / folder,
    ),
  }
endforeach

# The window reads a compiled copy of its own, so that it runs from the build tree and from any
# prefix. The source is installed for tools such as gsettings.
schema_dir = datadir / meson.project_name()
install_data(schema, install_dir: datadir / 'glib-2.0/schemas')
compiled_schema = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: ['glib-compile-schemas', '--strict', '--targetdir=@OUTDIR@', '@CURRENT_SOURCE_DIR@'],
  install: true,
  install_dir: schema_dir,
)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
