# Each test is test-NAME.c, with the further sources listed beside its name.
engines_tests = {
  'rasterizer': files('../editor/pixels.c'),
  'library': [],
  'compilers': files('../cli/shell.c', '../core/soak.c'),
  'tiled-files': [],
  'exports': ['../cli/shell.c'],
}

foreach name, helpers : engines_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [editor_dep, support_dep])
  test(name, program, suite: 'engines', depends: chamfer_cli, kwargs: test_defaults)
endforeach

# The tests and the fuzzer compile these themselves. This target tells clang-tidy how.
level_header = custom_target(
  input: import('fs').copyfile('../../data/samples/library.tmx', 'level.tmx'),
  output: 'level.h',
  command: [chamfer_cli, 'export', '@INPUT@', '@OUTPUT@'],
)
static_library(
  'consumers',
  'consumers/chipmunk.c',
  'consumers/game.c',
  'soak-hash.c',
  '../tmx/fuzz-readers.c',
  level_header,
  dependencies: [chamfer_tmx_dep, support_dep],
  build_by_default: false,
)
