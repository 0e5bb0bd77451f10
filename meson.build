project(
  'granary',
  'c',
  version: '0.1.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.0',
  default_options: ['c_std=gnu17', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'org.granary.Granary'
resource_path = '/' + application_id.replace('.', '/')

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

config = configuration_data()
config.set_quoted('GR_APPLICATION_ID', application_id)
config.set_quoted('GR_RESOURCE_PATH', resource_path)
config.set_quoted('GR_VERSION', meson.project_version())
config.set_quoted('GR_LIBEXECDIR', get_option('libexecdir'))
config.set_quoted('GR_LOCALEDIR', get_option('localedir'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  # One tree builds on Debian 12 and on the newest GNOME runtime.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  '-Wmissing-prototypes',
  '-Wstrict-prototypes',
  '-Wshadow',
  '-Wvla',
  '-Wformat-security',
  # Callbacks have the parameters that their caller dictates.
  '-Wno-unused-parameter',
  # Descriptions name only the members that they need.
  '-Wno-missing-field-initializers',
  language: 'c',
)

subdir('data')

# Apart from config.h, which is the same in every build folder.
schema_folders = configuration_data()
schema_folders.set_quoted('GR_SCHEMA_INSTALLED', schema_dir)
schema_folders.set_quoted('GR_SCHEMA_BUILT', meson.project_build_root() / 'data')
configure_file(output: 'schema-folders.h', configuration: schema_folders)

subdir('docs')
subdir('po')
subdir('src')

# Built side by side, so that the programs find their worker in the build tree too.
worker = executable(
  'granary-worker',
  worker_sources,
  dependencies: worker_deps,
  install: true,
  install_dir: get_option('libexecdir'),
)
cli = executable('granary-cli', cli_sources, dependencies: cli_deps, install: true)
app = executable('granary', 'src/app/main.c', dependencies: app_dep, install: true)

subdir('data/man')
if get_option('tests')
  subdir('tests')
endif
