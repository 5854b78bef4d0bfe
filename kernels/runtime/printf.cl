// printf copies its format and arguments to a buffer, and the host formats them.

// Null if the buffer is full. The count stops there, so that it cannot wrap.
ENQ_INLINE global ulong *enq_begin_print(enq_item *enq, uint words) {
    global enq_state *state = enq->state;
    if (ENQ_LOAD(&state->counters.printed) <= state->printCapacity) {
        uint at = atomic_add(&state->counters.printed, words);
        if ((ulong)at + words <= state->printCapacity)
            return enq->printed + at;
    }
    enq_tell(state, ENQ_NEWS_OUTPUT_FULL);
    return 0;
}

// The size comes last, so that after a crash the host can tell whole entries from others.
ENQ_INLINE void enq_end_print(global ulong *start, uint words) { *(volatile global ulong *)start = words; }

#define ENQ_DEFINE_STRING_PRINT(space)                                                                                 \
    static uint enq_string_length_##space(space char *text) {                                                          \
        uint count = 0;                                                                                                \
        while (text && text[count])                                                                                    \
            ++count;                                                                                                   \
        return count;                                                                                                  \
    }                                                                                                                  \
    static global ulong *enq_print_string_##space(global ulong *next, space char *text, uint count) {                  \
        *next++ = (ulong)count << 8 | ENQ_PRINT_STRING;                                                                \
        for (uint i = 0; i < count; ++i)                                                                               \
            ((global char *)next)[i] = text[i];                                                                        \
        return next + (count + 7) / 8;                                                                                 \
    }

ENQ_DEFINE_STRING_PRINT(constant)
ENQ_DEFINE_STRING_PRINT(global)
ENQ_DEFINE_STRING_PRINT(local)
ENQ_DEFINE_STRING_PRINT(private)
