/* All of libchamfer. */
#pragma once

#include <chamfer/autotile.h>
#include <chamfer/cell.h>
#include <chamfer/generate.h>
#include <chamfer/geometry.h>
#include <chamfer/grid.h>
#include <chamfer/move.h>
#include <chamfer/outline.h>
#include <chamfer/place.h>
#include <chamfer/query.h>
#include <chamfer/reach.h>
#include <chamfer/sight.h>
#include <chamfer/survey.h>
#include <chamfer/world.h>
