# Any compiler checks the entries; tests/fuzz/run links them to libFuzzer with clang.
foreach name, helpers : {'project': ['../document/work.c'], 'reader': []}
  entry = static_library(
    'fuzz-' + name,
    name + '.c',
    helpers,
    dependencies: [document_test_dep, support_dep],
  )
  if cc.get_id() == 'clang'
    executable(
      'fuzz-' + name,
      link_whole: entry,
      link_args: '-fsanitize=fuzzer',
      dependencies: [document_test_dep, support_dep],
      build_by_default: false,
    )
  endif
endforeach
