"""The benchmarks of the `bench` command. `crowd.gd` and `crowd.c` are the scene `crowd` in GDScript and C."""
