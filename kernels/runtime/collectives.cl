// work_group_* functions, on 8 bytes of local scratch for each work-item.
// Every barrier here is unconditional, since PoCL miscompiles some others.

#define ENQ_GROUP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)

ENQ_INLINE size_t enq_physical_id(void) {
    return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
}

ENQ_INLINE size_t enq_physical_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }

ENQ_INLINE size_t enq_linear_place(enq_item *enq, size_t x, size_t y, size_t z) {
    return (z * enq_get_local_size(enq, 1) + y) * enq_get_local_size(enq, 0) + x;
}

#define ENQ_SUM(a, b) ((a) + (b))

#define ENQ_DEFINE_BROADCAST(type)                                                                                     \
    ENQ_INLINE type enq_broadcast_##type(enq_item *enq, type value, size_t x, size_t y, size_t z) {                    \
        local type *cell = (local type *)enq->scratch;                                                                 \
        if (enq_physical_id() == enq_linear_place(enq, x, y, z))                                                       \
            *cell = value;                                                                                             \
        ENQ_GROUP_BARRIER();                                                                                           \
        type result = *cell;                                                                                           \
        ENQ_GROUP_BARRIER();                                                                                           \
        return result;                                                                                                 \
    }

// Each function reads, from the inclusive scan, the sum of the first `count` values.
#define ENQ_DEFINE_SCANS(type, operation, combine, identity)                                                           \
    ENQ_INLINE type enq_prefix_##operation##_##type(enq_item *enq, type value, size_t count) {                         \
        local type *cells = (local type *)enq->scratch;                                                                \
        cells[enq_physical_id()] = value;                                                                              \
        ENQ_GROUP_BARRIER();                                                                                           \
        size_t end = enq_physical_id() == 0 ? enq_physical_size() : 0;                                                 \
        for (size_t i = 1; i < end; ++i)                                                                               \
            cells[i] = combine(cells[i - 1], cells[i]);                                                                \
        ENQ_GROUP_BARRIER();                                                                                           \
        type result = count ? cells[count - 1] : (type)(identity);                                                     \
        ENQ_GROUP_BARRIER();                                                                                           \
        return result;                                                                                                 \
    }                                                                                                                  \
    ENQ_INLINE type enq_reduce_##operation##_##type(enq_item *enq, type value) {                                       \
        return enq_prefix_##operation##_##type(enq, value, enq_physical_size());                                       \
    }                                                                                                                  \
    ENQ_INLINE type enq_scan_inclusive_##operation##_##type(enq_item *enq, type value) {                               \
        return enq_prefix_##operation##_##type(enq, value, enq_physical_id() + 1);                                     \
    }                                                                                                                  \
    ENQ_INLINE type enq_scan_exclusive_##operation##_##type(enq_item *enq, type value) {                               \
        return enq_prefix_##operation##_##type(enq, value, enq_physical_id());                                         \
    }

ENQ_DEFINE_SCANS(int, count, ENQ_SUM, 0)

ENQ_INLINE int enq_work_group_any(enq_item *enq, int holds) { return enq_reduce_count_int(enq, holds != 0) != 0; }
ENQ_INLINE int enq_work_group_all(enq_item *enq, int holds) { return enq_reduce_count_int(enq, holds == 0) == 0; }
