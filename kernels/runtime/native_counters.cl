// What the native engine adds to the user's source. core/engine/native/counters.cpp mirrors these structs.

typedef struct {
    uint __enq_low, __enq_high; // Not every device has 64-bit atomics.
} __enq_tally;

typedef struct {
    __enq_tally __enq_calls;
    int __enq_code; // 0 while the entry is free.
    uint __enq_first_generation;
} __enq_refusal_counts;

typedef struct {
    __enq_tally __enq_accepted;
    __enq_refusal_counts __enq_refusals[__enq_code_count];
} __enq_site_counts;

typedef struct {
    __enq_tally __enq_accepted, __enq_refused;
    int __enq_most_unstarted;
} __enq_generation_counts;

typedef struct {
    int __enq_unstarted; // Accepted launches that have not begun: these at least are in the queue.
    uint __enq_deepest;
    __enq_site_counts __enq_sites[__enq_site_count];
    __enq_generation_counts __enq_generations[__enq_generation_count];
} __enq_all_counts;

// A block that cannot capture these takes them from whoever last called or enqueued such a block.
__global __enq_all_counts *__global __enq_passed_counts;
__global volatile uint __enq_passed_generation;

void __enq_pass(__global __enq_all_counts *__enq_counts, uint __enq_generation) {
    __enq_passed_counts = __enq_counts;
    __enq_passed_generation = __enq_generation;
}

void __enq_add(__global __enq_tally *__enq_to) {
    if (atomic_inc(&__enq_to->__enq_low) == UINT_MAX)
        atomic_inc(&__enq_to->__enq_high);
}

void __enq_count_refusal(__global __enq_refusal_counts *__enq_entry, int __enq_code, uint __enq_generation) {
    for (int __enq_left = __enq_code_count - 1; __enq_left > 0; --__enq_left, ++__enq_entry) {
        const int __enq_held = atomic_cmpxchg(&__enq_entry->__enq_code, 0, __enq_code);
        if (__enq_held == 0 || __enq_held == __enq_code)
            break;
    }
    __enq_entry->__enq_code = __enq_code;
    atomic_cmpxchg(&__enq_entry->__enq_first_generation, 0, __enq_generation);
    atomic_min(&__enq_entry->__enq_first_generation, __enq_generation);
    __enq_add(&__enq_entry->__enq_calls);
}

int __enq_count(__global __enq_all_counts *__enq_counts, uint __enq_generation, uint __enq_site, int __enq_launches,
                int __enq_code) {
    __global __enq_generation_counts *__enq_now =
        &__enq_counts->__enq_generations[min(__enq_generation, (uint)__enq_generation_count) - 1];
    int __enq_unstarted = __enq_counts->__enq_unstarted;
    if (__enq_code != 0) {
        __enq_add(&__enq_now->__enq_refused);
        __enq_count_refusal(__enq_counts->__enq_sites[__enq_site].__enq_refusals, __enq_code, __enq_generation);
    } else {
        __enq_add(&__enq_now->__enq_accepted);
        __enq_add(&__enq_counts->__enq_sites[__enq_site].__enq_accepted);
        __enq_unstarted = atomic_add(&__enq_counts->__enq_unstarted, __enq_launches) + __enq_launches;
    }
    if (__enq_unstarted > __enq_now->__enq_most_unstarted)
        atomic_max(&__enq_now->__enq_most_unstarted, __enq_unstarted);
    return __enq_code;
}

uint __enq_begin(__global __enq_all_counts *__enq_counts, uint __enq_generation) {
    if (get_global_linear_id() == 0) {
        atomic_dec(&__enq_counts->__enq_unstarted);
        atomic_max(&__enq_counts->__enq_deepest, __enq_generation);
    }
    return __enq_generation;
}

// Takes back __enq_begin, after a block that is also enqueued was called as a function.
void __enq_was_called(__global __enq_all_counts *__enq_counts) {
    if (get_global_linear_id() == 0)
        atomic_inc(&__enq_counts->__enq_unstarted);
}
