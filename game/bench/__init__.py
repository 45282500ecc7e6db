"""The benchmark, its scenes, and the baseline that it is compared with."""
