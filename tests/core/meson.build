# Each test is test-NAME.c, with the further sources listed beside its name.
core_tests = {
  'reach': ['grids.c', 'tangle.c'],
  'sight': ['grids.c', 'tangle.c'],
  'survey': ['grids.c', 'tangle.c'],
  'autotile': ['grids.c'],
  'batch': ['grids.c'],
  'generate': ['grids.c'],
  'grid': ['grids.c'],
  'outline': ['grids.c'],
  'place': ['grids.c'],
  'threads': ['grids.c'],
  'query': ['grids.c', 'slow-query.c'],
  'move': ['grids.c', 'slow-query.c'],
  'heights': ['stage.c'],
  'events': ['stage.c'],
  'world': ['stage.c'],
  'soak': ['soak.c'],
}

foreach name, helpers : core_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [chamfer_dep, support_dep])
  test(name, program, suite: 'core', kwargs: test_defaults)
endforeach
