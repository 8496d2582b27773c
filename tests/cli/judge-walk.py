"""judge-walk.py MAP CELLS WALK: reads a game's walls without Chamfer, and holds Chamfer to them."""
import sys
import xml.etree.ElementTree as xml

level = xml.parse(sys.argv[1]).getroot()
width, size = int(level.get("width")), int(level.get("tilewidth"))


def inside(corners, x, y):
    crossings = [
        ax + (y - ay) * (bx - ax) / (by - ay)
        for (ax, ay), (bx, by) in zip(corners, corners[1:] + corners[:1])
        if (ay <= y) != (by <= y)
    ]
    return sum(at < x for at in crossings) % 2 == 1


def outline(shape):
    x, y, w, h = (float(shape.get(key, 0)) for key in ("x", "y", "width", "height"))
    polygon = shape.find("polygon")
    points = [(0, 0), (w, 0), (w, h), (0, h)]
    if polygon is not None:
        points = [map(float, point.split(",")) for point in polygon.get("points").split()]
    return [(x + dx, y + dy) for dx, dy in points]


data = level.find("layer[@name='Collision']/data")
gids = data.text.split(",") if data is not None else []
outlines = [outline(shape) for shape in level.iterfind(".//object[@type='collision']")]


def is_wall(column, row):
    if gids:
        return int(gids[row * width + column]) != 0
    return any(inside(corners, (column + 0.5) * size, (row + 0.5) * size) for corners in outlines)


rows = [line.strip().split(",") for line in open(sys.argv[2])]
assert len(rows) == int(level.get("height"))
for row, cells in enumerate(rows):
    assert cells == ["5" if is_wall(column, row) else "0" for column in range(width)], row

places = {tuple(map(int, line.split()[1:3])) for line in open(sys.argv[3])}
last = size * 3 // 4 - 1
for x, y in places:
    for column, row in {((x + i) // size, (y + j) // size) for i in (0, last) for j in (0, last)}:
        assert column >= 0 and row >= 0 and rows[row][column] == "0", (x, y)
for along in zip(*places):
    assert max(along) - min(along) > size, "the character hardly moved"
print("walkable")
