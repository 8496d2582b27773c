editor_sources += files('loop.c', 'progress.c')
