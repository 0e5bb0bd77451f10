# Each folder adds to `tests`: a source, the layer that it links (and no later one), and its suite.
tests = []

subdir('base')
subdir('numeric')
subdir('table')
subdir('model')
subdir('granule')
subdir('figure')

support_dep = declare_dependency(
  link_with: static_library('support', 'support/support.c', dependencies: base_dep),
  include_directories: include_directories('.'),
)

test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_SLICE': 'always-malloc',
  'GRANARY_WORKER': meson.project_build_root() / 'granary-worker',
  'LC_ALL': 'C.UTF-8',
})

foreach entry : tests
  name = entry['source'].replace('/', '-').replace('.c', '')
  program = executable(
    name,
    entry['source'],
    entry.get('helpers', []),
    dependencies: [entry['layer'], support_dep],
  )
  test(
    name,
    program,
    suite: entry.get('suite', 'core'),
    protocol: 'tap',
    env: test_env,
    depends: worker,
    timeout: 300,
  )
endforeach
