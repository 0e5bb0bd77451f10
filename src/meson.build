# Each layer is a library that links only layers above it in this list.
includes = include_directories('.', '..')

subdir('base')
subdir('numeric')
subdir('table')
subdir('model')
subdir('granule')
subdir('figure')
subdir('analysis')
subdir('document')
subdir('cli')
subdir('app')
