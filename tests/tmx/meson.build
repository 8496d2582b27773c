# Each test is test-NAME.c, with the further sources listed beside its name.
tmx_tests = {
  'collision': [],
  'csv': [],
}

foreach name, helpers : tmx_tests
  program = executable('test-' + name, 'test-' + name + '.c', helpers, dependencies: [chamfer_tmx_dep, support_dep])
  test(name, program, suite: 'tmx', kwargs: test_defaults)
endforeach

files_dep = declare_dependency(
  dependencies: [chamfer_tmx_dep, support_dep],
  link_with: static_library('files', 'files.c', dependencies: [chamfer_tmx_dep, support_dep, libxml_dep]),
)

foreach name : ['cases', 'cells', 'compressed', 'edits', 'journal', 'level', 'reader', 'round-trip', 'saving']
  program = executable('test-tmx-' + name, 'test-' + name + '.c', dependencies: [files_dep, libxml_dep])
  test('tmx-' + name, program, suite: 'tmx', kwargs: test_defaults)
endforeach

if cc.get_id() == 'clang'
  executable(
    'fuzz-readers',
    'fuzz-readers.c',
    dependencies: files_dep,
    link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=g_file_test'],
    build_by_default: false,
  )
endif
