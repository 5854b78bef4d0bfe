// Shows that the first of a probe's host queues still works once the others exist.
kernel void touch(global int *reached) { reached[0] = 1; }
