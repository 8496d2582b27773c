"""tiled.py MAPS MAP...: holds the JSON and Lua of these maps, and of every orthogonal one below the
folder MAPS, against Tiled's. Prints the differences.

Tiled reads our JSON and writes it again, which must give what it writes for the TMX. Our Lua must
have every field of Tiled's, with the same value."""
import csv
import json
import math
import os
import re
import subprocess
import sys

os.environ.update(QT_QPA_PLATFORM="offscreen", HOME=os.getcwd(), XDG_RUNTIME_DIR=os.getcwd())

# Prints a Lua export as JSON, with every table as an object.
LUA_TO_JSON = r"""
local function show(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', function(c) return ("\\u%04x"):format(c:byte()) end) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = show(tostring(key)) .. ":" .. show(item) end
  return "{" .. table.concat(parts, ",") .. "}"
end
print(show(dofile(os.getenv("EXPORT"))))
"""

# How a file is stored, and not what it holds.
STORAGE = {"version", "tiledversion", "compressionlevel", "nextlayerid"}

# Where Tiled 1.8 is no judge: a map's name, and a pattern for the places in it.
NO_JUDGE = [
    ("", r"json.*/objectgroup/id"),  # it does not read these from JSON
    ("", r"lua.*/repeat[xy]: Tiled has False"),  # it does not write these to Lua
    ("test_base64_gzip", r"json.*/tiles/0/image"),  # it drops an embedded picture
    ("tiled_class_property", r".*/properties/(1/|empty)"),  # the rest is newer than it
    ("tiled_object_capsule", r"lua.*/shape"),
    ("tiled_object_nested_list_property", r".*/properties/"),
    ("forest", r"lua/tilesets/1/(tiles/\d+/|tile)(width|height)"),
]


def run(*command, **settings):
    return subprocess.run(command, check=True, capture_output=True, **settings).stdout


def tiled(source, kind):
    run("tiled", "--embed-tilesets", "--detach-templates", "--export-map", kind, source, "tiled." + kind)
    return read("tiled." + kind)


def read(path):
    if path.endswith(".json"):
        return json.load(open(path))
    return json.loads(run("luajit", "-e", LUA_TO_JSON, env={**os.environ, "EXPORT": path}))


def differences(theirs, ours, where):
    if isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        theirs, ours = dict(enumerate(theirs)), dict(enumerate(ours))
    if isinstance(theirs, dict) and isinstance(ours, dict):
        for key in theirs.keys() - STORAGE:
            if theirs[key] != ours.get(key):
                yield from differences(theirs[key], ours.get(key), f"{where}/{key}")
    elif not (isinstance(theirs, (int, float)) and isinstance(ours, (int, float))
              and math.isclose(theirs, ours, rel_tol=1e-12)):
        yield f"{where}: Tiled has {str(theirs)[:60]}, and we have {str(ours)[:60]}"


def compare(source):
    run("chamfer-cli", "export", source, "plain.tmx", "--encoding", "csv")
    run("sed", "-i", "/<editorsettings>/,/<.editorsettings>/d", "plain.tmx")
    for kind in ("json", "lua"):
        run("chamfer-cli", "export", source, "ours." + kind)
    theirs, ours = tiled("plain.tmx", "json"), tiled("ours.json", "json")
    yield from differences(theirs, ours, "json")
    yield from differences(ours, theirs, "json, reversed")

    if source in sys.argv:  # Tiled's own Lua does not load if a name holds a carriage return.
        return
    theirs = tiled("plain.tmx", "lua")
    del theirs["nextobjectid"]  # the outlines take some
    yield from differences(theirs, read("ours.lua"), "lua")


listed = csv.DictReader(open(f"{sys.argv[1]}/MANIFEST.tsv"), delimiter="\t")
maps = [f"{sys.argv[1]}/{row['path']}" for row in listed if row["orientation"] == "orthogonal"]
for path in sys.argv[2:] + maps:
    for difference in compare(path):
        if not any(name in path and re.match(place, difference) for name, place in NO_JUDGE):
            print(path, difference)
