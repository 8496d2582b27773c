editor_sources += files(
  'access.c',
  'check.c',
  'monitor.c',
  'objects.c',
  'problem.c',
  'targets.c',
  'territory.c',
)
