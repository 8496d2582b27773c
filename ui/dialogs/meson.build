ui_sources += files(
  'prompts.c',
)
