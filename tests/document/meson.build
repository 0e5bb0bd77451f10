subdir('export')
