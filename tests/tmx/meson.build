# Each test is test-NAME.c, with the further sources listed beside its name.
tmx_tests = {
}

foreach name, helpers : tmx_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [chamfer_tmx_dep, support_dep])
  test(name, program, suite: 'tmx', kwargs: test_defaults)
endforeach
