// Breadth-first search from vertex 0, a launch for each level and one for each hub. `found` is a count and then a list.
#define HUB_DEGREE 64

typedef struct {
    global const int *first_edge, *edges;
    global int *distance, *found;
} Search;

void follow(Search search, int edge, int level) {
    int vertex = search.edges[edge];
    if (search.distance[vertex] < 0 && atomic_cmpxchg(&search.distance[vertex], -1, level + 1) < 0)
        search.found[1 + atomic_inc(search.found)] = vertex;
}

void expand(Search search, int vertex, int level) {
    int first = search.first_edge[vertex], degree = search.first_edge[vertex + 1] - first;
    if (degree >= HUB_DEGREE)
        enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(degree),
                       ^{ follow(search, first + get_global_id(0), level); });
    else
        for (int i = 0; i < degree; ++i)
            follow(search, first + i, level);
}

void next_level(Search search, int begin, int level) {
    int end = *search.found;
    if (begin == end)
        return;
    clk_event_t expanded;
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(end - begin), 0, NULL, &expanded,
                   ^{ expand(search, search.found[1 + begin + get_global_id(0)], level); });
    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), 1, &expanded, NULL,
                   ^{ next_level(search, end, level + 1); });
    release_event(expanded);
}

kernel void search(global const int *first_edge, global const int *edges, global int *distance, global int *found) {
    distance[0] = 0;
    found[0] = 1;
    found[1] = 0;
    next_level((Search){first_edge, edges, distance, found}, 0, 0);
}
