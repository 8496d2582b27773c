core_include = include_directories('include')

core_sources = files(
  'src/grid/area.c',
  'src/grid/cells.c',
  'src/grid/grid.c',
  'src/grid/list.c',
  'src/grid/shapes.c',
  'src/level/autotile.c',
  'src/level/generate.c',
  'src/level/join.c',
  'src/outline/convex.c',
  'src/outline/edges.c',
  'src/outline/loops.c',
  'src/outline/polygons.c',
  'src/query/batch-avx2.c',
  'src/query/box.c',
  'src/query/contact.c',
  'src/query/line-avx2.c',
  'src/query/line.c',
  'src/query/place.c',
  'src/query/start.c',
  'src/query/sweep.c',
  'src/reach/gaps.c',
  'src/reach/lookup.c',
  'src/reach/obstacles.c',
  'src/reach/regions.c',
  'src/reach/route.c',
  'src/reach/sweep.c',
  'src/sight/view.c',
  'src/survey/bound.c',
  'src/survey/course.c',
  'src/survey/hops.c',
  'src/survey/pilot.c',
  'src/survey/pits.c',
  'src/survey/quest.c',
  'src/survey/rule-out.c',
  'src/survey/search.c',
  'src/survey/survey.c',
  'src/survey/targets.c',
  'src/world/action.c',
  'src/world/events.c',
  'src/world/followers.c',
  'src/world/heights.c',
  'src/world/index.c',
  'src/world/move.c',
  'src/world/platforms.c',
  'src/world/populate.c',
  'src/world/resume.c',
  'src/world/tick.c',
  'src/world/vehicles.c',
  'src/world/walkers.c',
  'src/world/watch.c',
  'src/world/world.c',
)

libchamfer = both_libraries(
  'chamfer',
  core_sources,
  # Exact answers must survive a game that builds with -ffast-math.
  c_args: cc.get_supported_arguments('-fno-fast-math', '-ffp-contract=off'),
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

pkgconfig = import('pkgconfig')
pkgconfig.generate(libchamfer, description: 'Exact collision and movement on tile maps with slopes')
