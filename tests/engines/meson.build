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
