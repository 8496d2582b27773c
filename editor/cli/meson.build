chamfer_cli = []
