chamfer = []
