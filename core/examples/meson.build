sdl_dep = dependency('sdl2', include_type: 'system', required: false)
if sdl_dep.found()
  executable('sdl-game', 'sdl-game.c', dependencies: [chamfer_tmx_dep, sdl_dep])
endif
