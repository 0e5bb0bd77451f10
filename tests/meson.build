support_dep = declare_dependency(
  link_with: static_library('support', 'support/support.c', dependencies: base_dep),
  include_directories: include_directories('.'),
)
analysis_test_dep = declare_dependency(
  link_with: static_library('analysis-support', 'support/analysis.c', dependencies: analysis_dep),
  dependencies: analysis_dep,
)
window_test_dep = declare_dependency(
  link_with: static_library('window-support', 'support/window.c', dependencies: app_deps),
  dependencies: [app_dep, analysis_test_dep],
)

# Each folder adds to `tests`: a source, the layer that it links (and no later one), and its suite:
# 'core', or 'window' for one that needs a display.
tests = []

subdir('base')
subdir('numeric')
subdir('table')
subdir('model')
subdir('granule')
subdir('figure')
subdir('analysis')
subdir('document')
subdir('cli')
subdir('translations')
subdir('app')
subdir('desktop')
subdir('bench')
subdir('fuzz')

with_display = find_program('../build-aux/with-display')

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_SLICE': 'always-malloc',
  'GRANARY_CLI': cli.full_path(),
  'GRANARY_WORKER': meson.project_build_root() / 'granary-worker',
  'GTK_A11Y': 'test',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'figure/leaks.supp',
})

foreach entry : tests
  name = entry['source'].replace('/', '-').replace('.c', '')
  program = executable(
    name,
    entry['source'],
    entry.get('helpers', []),
    dependencies: [entry['layer'], support_dep],
  )
  in_window = entry.get('suite', 'core') == 'window'
  test(
    name,
    in_window ? with_display : program,
    args: in_window ? [program] : [],
    suite: entry.get('suite', 'core'),
    protocol: 'tap',
    env: test_env,
    depends: [cli, worker, catalogues],
    timeout: 300,
  )
endforeach

# Debian's own Python is the one that has pyatspi.
test(
  'app-click-through',
  with_display,
  args: ['/usr/bin/python3', '-B', files('app/click-through/main.py'), app],
  suite: 'window',
  protocol: 'tap',
  env: test_env,
  depends: [worker],
  timeout: 900,
)
