core_include = include_directories('include')

core_sources = files(
  'src/grid/area.c',
  'src/grid/grid.c',
  'src/grid/shapes.c',
)

libchamfer = both_libraries(
  'chamfer',
  core_sources,
  include_directories: [core_include, include_directories('src')],
  dependencies: cc.find_library('m', required: false),
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

chamfer_dep = declare_dependency(
  include_directories: core_include,
  link_with: libchamfer.get_static_lib(),
)
meson.override_dependency('chamfer', chamfer_dep)

install_subdir('include/chamfer', install_dir: get_option('includedir'))
