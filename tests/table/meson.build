subdir('prepare')
