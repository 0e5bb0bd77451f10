subdir('bands')
subdir('series')
subdir('clusters')
subdir('classes')
