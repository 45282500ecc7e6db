"""The benchmarks of the `bench` command. `crowd.gd` is the Godot baseline for the scene `crowd`."""
