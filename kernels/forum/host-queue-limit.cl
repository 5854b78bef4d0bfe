// Any kernel would do: the failure comes before the first launch.
kernel void square(global int *out) {
    int id = get_global_id(0);
    out[id] = id * id;
}
