// C11 atomics from OpenCL 1.2's. Any order but "relaxed" gets a fence on both sides, and any scope is the device.

#define ENQ_ORDERED(order, type, expression)                                                                           \
    if (order)                                                                                                         \
        ENQ_FENCE();                                                                                                   \
    type result = (expression);                                                                                        \
    if (order)                                                                                                         \
        ENQ_FENCE();                                                                                                   \
    return result;

ENQ_INLINE void enq_work_item_fence(uint flags, int order, int scope) {
    if (order)
        ENQ_FENCE();
}

// Each takes the family of built-ins for the width: `atomic` or `atom`.
#define ENQ_UPDATE_global(family, operation, cell, value) family##operation(cell, value)
#define ENQ_UPDATE_local ENQ_UPDATE_global
#define ENQ_SWAP_IF_global(family, cell, expected, value) family##_cmpxchg(cell, expected, value)
#define ENQ_SWAP_IF_local ENQ_SWAP_IF_global

// No other work-item can see private memory.
#define ENQ_UPDATE_private(family, operation, cell, value)                                                             \
    ({                                                                                                                 \
        __typeof__(value) old = *(cell);                                                                               \
        *(cell) = ENQ_PLAIN##operation(old, value);                                                                    \
        old;                                                                                                           \
    })
#define ENQ_SWAP_IF_private(family, cell, expected, value)                                                             \
    ENQ_UPDATE_private(family, _xchg, cell, *(cell) == (expected) ? (value) : *(cell))
#define ENQ_PLAIN_xchg(a, b) (b)
#define ENQ_PLAIN_add(a, b) ((a) + (b))
#define ENQ_PLAIN_sub(a, b) ((a) - (b))
#define ENQ_PLAIN_or(a, b) ((a) | (b))
#define ENQ_PLAIN_xor(a, b) ((a) ^ (b))
#define ENQ_PLAIN_and(a, b) ((a) & (b))
#define ENQ_PLAIN_min(a, b) ((b) < (a) ? (b) : (a))
#define ENQ_PLAIN_max(a, b) ((b) > (a) ? (b) : (a))

// `bits` is the integer type that `type` is stored as.
#define ENQ_DEFINE_UPDATE(space, type, bits, family, operation)                                                        \
    ENQ_INLINE type enq_atomic##operation##_##space##_##type(volatile space type *cell, type value, int order) {       \
        ENQ_ORDERED(order, type,                                                                                       \
                    as_##type(ENQ_UPDATE_##space(family, operation, (volatile space bits *)cell, as_##bits(value))))   \
    }

#define ENQ_DEFINE_COMPARE_EXCHANGE(space, expectedSpace, type, bits, family)                                          \
    ENQ_INLINE bool enq_compare_exchange_##space##_##expectedSpace##_##type(                                           \
        volatile space type *cell, expectedSpace type *expected, type value, int order) {                              \
        bits wanted = as_##bits(*expected), found;                                                                     \
        if (order)                                                                                                     \
            ENQ_FENCE();                                                                                               \
        found = ENQ_SWAP_IF_##space(family, (volatile space bits *)cell, wanted, as_##bits(value));                    \
        if (order)                                                                                                     \
            ENQ_FENCE();                                                                                               \
        if (found != wanted)                                                                                           \
            *expected = as_##type(found);                                                                              \
        return found == wanted;                                                                                        \
    }
