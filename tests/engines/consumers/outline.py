"""outline.py loops|convex: checks level.outline.json, and lists those polygons for chipmunk.c."""
import json
import sys

outline = json.load(open("level.outline.json"))


def area(points):
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in zip(points, points[1:] + points[:1])) / 2


def turns(points):
    return [area([points[i - 2], points[i - 1], point]) for i, point in enumerate(points)]


assert area(outline["edge"]) == -outline["width"] * outline["height"]
assert sum(map(area, outline["loops"])) == sum(map(area, outline["convex"]))
assert all(0 not in turns(loop) for loop in outline["loops"])
assert all(len(piece) <= 8 and min(turns(piece)) > 0 for piece in outline["convex"])

for kind, polygons in [(sys.argv[1], outline[sys.argv[1]]), ("loops", [outline["edge"]])]:
    for points in polygons:
        print(kind, len(points), *(number for point in points for number in point))
