# Loads level.tscn in Godot 3, casts rays at it, and writes the file "answers".
extends SceneTree

var level = load("res://level.tscn").instance()
var frames = 0


func _initialize():
	root.add_child(level)


func _iteration(_delta):
	frames += 1
	if frames < 3:
		return
	var questions = File.new()
	var answers = File.new()
	questions.open("res://questions", File.READ)
	answers.open("res://answers", File.WRITE)
	var space = level.get_world_2d().direct_space_state
	for line in questions.get_as_text().split("\n", false):
		var n = line.trim_prefix("line ").split_floats(" ")
		var hit = space.intersect_ray(Vector2(n[0], n[1]), Vector2(n[2], n[3]))
		answers.store_line("hit %f %f" % [hit.position.x, hit.position.y] if hit else "free")

	var objects = level.get_child(1)
	var tmx = objects.get_child(0).get_meta("tmx")
	var key = tmx.properties.keys()[0]
	if objects.get_node("a_b_2").position == Vector2(30, 40):
		for text in [tmx.name, key, objects.get_child(0).get_meta(key)]:
			answers.store_line(text.to_utf8().hex_encode())
	answers.close()
	quit()
