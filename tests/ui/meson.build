driver = static_library(
  'driver',
  ['desktop.c', 'driver.c', 'room.c'],
  dependencies: [editor_dep, support_dep, dependency('x11', include_type: 'system')],
)

foreach name : ['painting', 'editing', 'exporting', 'long-edits', 'controls', 'panels', 'problems', 'pointer', 'monkey']
  program = executable(
    'test-' + name,
    'test-' + name + '.c',
    link_with: driver,
    dependencies: [ui_dep, support_dep],
  )
  test(name, program, suite: 'ui', depends: [chamfer, chamfer_cli], kwargs: test_defaults)
endforeach
