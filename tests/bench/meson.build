bench_dep = declare_dependency(
  dependencies: support_dep,
  link_with: static_library('bench', 'bench.c', dependencies: support_dep),
)

# Debian's Chipmunk has no pkg-config file.
chipmunk_peer = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: false)

# Each benchmark is bench-NAME.c, with its further sources and what it needs.
benchmarks = {
  'editor': {
    'sources': ['tools.c', 'window.c', '../ui/driver.c', '../editor/desk.c', '../editor/documents.c'],
    'dependencies': editor_dep,
  },
  'files': {'dependencies': chamfer_tmx_dep},
  'lines': {
    'sources': 'line-peers.c',
    'c_args': chipmunk_peer.found() ? '-DHAVE_CHIPMUNK' : [],
    'dependencies': [chamfer_dep, chipmunk_peer],
  },
  'world': {'sources': 'reach-rows.c', 'dependencies': editor_dep},
}

foreach name, benchmark : benchmarks
  executable(
    'bench-' + name,
    'bench-' + name + '.c',
    benchmark.get('sources', []),
    c_args: benchmark.get('c_args', []),
    dependencies: [bench_dep, benchmark['dependencies']],
    build_by_default: false,
  )
endforeach
