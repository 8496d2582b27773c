cli_sources = files(
  'arguments.c',
  'check.c',
  'info.c',
  'level.c',
  'main.c',
  'play.c',
  'query.c',
  'streams.c',
  'write.c',
)

chamfer_cli = executable(
  'chamfer-cli',
  cli_sources,
  dependencies: editor_dep,
  install: true,
)
