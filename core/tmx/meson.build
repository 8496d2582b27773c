glib_dep = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
gio_dep = dependency('gio-2.0', include_type: 'system')
libxml_dep = dependency('libxml-2.0', include_type: 'system')
deflate_dep = dependency('libdeflate', include_type: 'system')
isal_dep = dependency('libisal', include_type: 'system')
zstd_dep = dependency('libzstd', include_type: 'system')

glib_pins = [
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-D_DEFAULT_SOURCE',
]

tmx_include = include_directories('include')

tmx_sources = files(
  'src/build.c',
  'src/cells.c',
  'src/change.c',
  'src/check.c',
  'src/decimals.c',
  'src/decode.c',
  'src/deflate.c',
  'src/edit-cells.c',
  'src/edit-layers.c',
  'src/edit-objects.c',
  'src/edit-tilesets.c',
  'src/edit.c',
  'src/encode.c',
  'src/error.c',
  'src/external.c',
  'src/file.c',
  'src/filler.c',
  'src/inflate.c',
  'src/layer.c',
  'src/map.c',
  'src/markup.c',
  'src/node.c',
  'src/object.c',
  'src/output.c',
  'src/parse.c',
  'src/path.c',
  'src/progress.c',
  'src/property.c',
  'src/rehearse.c',
  'src/splice.c',
  'src/tileset.c',
  'src/touched.c',
  'src/views.c',
  'src/wang.c',
  'src/warnings.c',
  'src/write.c',
  'src/collision/cell-tiles.c',
  'src/collision/collision.c',
  'src/collision/coverage.c',
  'src/collision/legend.c',
  'src/collision/paint.c',
  'src/collision/picture.c',
  'src/collision/shapes.c',
  'src/csv.c',
  'src/number.c',
  'src/level/classes.c',
  'src/level/level.c',
)

tmx_needs = [
  glib_dep,
  gio_dep,
  libxml_dep,
  deflate_dep,
  isal_dep,
  zstd_dep,
  cc.find_library('m', required: false),
]

libchamfer_tmx = shared_library(
  'chamfer-tmx',
  tmx_sources,
  c_args: glib_pins,
  include_directories: [core_include, tmx_include],
  link_with: libchamfer,
  dependencies: tmx_needs,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# both_libraries() would tie this one to the shared libchamfer.
static_tmx = static_library(
  'chamfer-tmx',
  objects: libchamfer_tmx.extract_all_objects(recursive: false),
  link_with: libchamfer.get_static_lib(),
  dependencies: tmx_needs,
  install: true,
)

chamfer_tmx_dep = declare_dependency(
  include_directories: tmx_include,
  link_with: static_tmx,
  compile_args: glib_pins,
  dependencies: [chamfer_dep, glib_dep],
)
meson.override_dependency('chamfer-tmx', chamfer_tmx_dep)

install_subdir('include/chamfer', install_dir: get_option('includedir'))

pkgconfig.generate(
  libchamfer_tmx,
  description: 'Reading and writing TMX maps, and turning them into worlds for libchamfer',
  requires: [libchamfer, glib_dep],
  requires_private: [gio_dep, libxml_dep, deflate_dep, isal_dep, zstd_dep],
)
