app_sources += files('background.c', 'keeper.c', 'recovery.c', 'runner.c', 'session.c')
