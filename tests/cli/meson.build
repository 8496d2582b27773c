# Each test is test-NAME.c, with the further sources listed beside its name.
cli_tests = {
  'cases': ['shell.c'],
  'commands': ['shell.c'],
  'games': ['shell.c'],
  'manual': ['shell.c'],
  'play': ['shell.c'],
  'check-command': [],
}

foreach name, helpers : cli_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [editor_dep, support_dep])
  test(name, program, suite: 'cli', depends: chamfer_cli, kwargs: test_defaults)
endforeach
