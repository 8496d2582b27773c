"""Parses level.svg as XML, and answers points by the winding number of its walls' path."""
import xml.etree.ElementTree as xml

plan = xml.parse("level.svg").getroot()
edges = []
for loop in plan.find("{*}path").get("d").split("Z"):
    points = [tuple(map(int, point.split(","))) for point in loop.strip(" M").split()]
    edges += zip(points, points[1:] + points[:1])

for line in open("questions"):
    x, y = map(float, line.split()[1:])
    winding = sum(
        1 if ay < by else -1
        for (ax, ay), (bx, by) in edges
        if (ay <= y) != (by <= y) and ax + (y - ay) * (bx - ax) / (by - ay) > x
    )
    print("hit" if winding else "free")

sign = plan.find("{*}g/{*}g")
name = sign.find("{*}text").text
for text in [name, *sign.find("{*}title").text.removeprefix(name + "\n").split(" = ")]:
    print(text.encode().hex())
