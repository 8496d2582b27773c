bench_dep = declare_dependency(
  dependencies: support_dep,
  link_with: static_library('bench', 'bench.c', dependencies: support_dep),
)

# Each benchmark is bench-NAME.c, with its further sources and what it needs.
benchmarks = {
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
