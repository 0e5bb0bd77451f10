man_pages = []
foreach name, program : {'granary': app, 'granary-cli': cli}
  man_pages += custom_target(
    input: name + '.1.in',
    output: name + '.1',
    command: [find_program('make-page'), '@INPUT@', program, meson.project_version()],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endforeach
