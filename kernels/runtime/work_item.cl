// A work-item's context, through which get_global_id and its kin answer for its launch, whatever dispatch carries it.

// Once inlined, the context lives in registers and its unused parts vanish.
// Inlining leaves an intrinsic in unoptimised code that Oclgrind does not know.
#ifdef ENQ_NO_INLINING
#define ENQ_INLINE static
#else
#define ENQ_INLINE static inline __attribute__((always_inline))
#endif

#ifdef ENQ_GUARDS_BARRIERS
// PoCL 3 can send all work-items the same way at a branch that directly follows a barrier. This stands between the
// two, and costs no instruction.
void enq_keep_apart(void) __asm__("llvm.sideeffect");
#define ENQ_BARRIER(flags) (barrier(flags), enq_keep_apart())
// It also loses stores where a branch on the work-item shares its end with a loop that holds a barrier. So such a loop
// gets more: before it, after it and at the end of its body.
#define ENQ_LOOP_BARRIER() ENQ_BARRIER(CLK_LOCAL_MEM_FENCE)
#else
#define ENQ_BARRIER(flags) barrier(flags)
#define ENQ_LOOP_BARRIER()
#endif

// PoCL compiles a kernel three times over, but a function that the kernel calls only once.
#ifdef ENQ_KERNELS_ARE_COPIED
#define ENQ_BODY_LINKAGE static __attribute__((noinline))
#else
#define ENQ_BODY_LINKAGE ENQ_INLINE
#endif

typedef size_t enq_queue;
typedef size_t enq_event;
typedef size_t enq_reservation;

typedef struct {
    size_t x, y, z;
} enq_xyz;

// Places in the log that a worker has taken ahead.
typedef struct {
    uint batch, next, end;
} enq_tickets;

typedef struct {
    global enq_state *state;
    global ulong *log;
    global ulong *printed;
    global void *variables;
    enq_tickets *tickets; // Null, but for a packed worker on a CPU.
    uint ordinal;
    uint dimensions;
    enq_xyz size, offset, group;
    enq_xyz id, localId, groupId; // `id` leaves the offset out.
    local void *scratch;
    local void *locals[ENQ_LOCAL_VARIABLES + 1];
} enq_item;

#define ENQ_XYZ(list) ((enq_xyz){(list)[0], (list)[1], (list)[2]})
#define ENQ_NAME_XYZ(stem) stem##_x, stem##_y, stem##_z

ENQ_INLINE size_t enq_pick(enq_xyz values, uint dimension, size_t beyond) {
    return dimension == 0 ? values.x : dimension == 1 ? values.y : dimension == 2 ? values.z : beyond;
}

ENQ_INLINE uint enq_get_work_dim(enq_item *enq) { return enq->dimensions; }
ENQ_INLINE size_t enq_get_global_size(enq_item *enq, uint d) { return enq_pick(enq->size, d, 1); }
ENQ_INLINE size_t enq_get_global_offset(enq_item *enq, uint d) { return enq_pick(enq->offset, d, 0); }
ENQ_INLINE size_t enq_get_enqueued_local_size(enq_item *enq, uint d) { return enq_pick(enq->group, d, 1); }
ENQ_INLINE size_t enq_get_local_id(enq_item *enq, uint d) { return enq_pick(enq->localId, d, 0); }
ENQ_INLINE size_t enq_get_group_id(enq_item *enq, uint d) { return enq_pick(enq->groupId, d, 0); }

ENQ_INLINE size_t enq_get_global_id(enq_item *enq, uint d) {
    return enq_pick(enq->id, d, 0) + enq_get_global_offset(enq, d);
}

ENQ_INLINE size_t enq_get_num_groups(enq_item *enq, uint d) {
    size_t group = enq_get_enqueued_local_size(enq, d);
    return (enq_get_global_size(enq, d) + group - 1) / group;
}

ENQ_INLINE size_t enq_get_local_size(enq_item *enq, uint d) {
    size_t group = enq_get_enqueued_local_size(enq, d);
    size_t left = enq_get_global_size(enq, d) - enq_get_group_id(enq, d) * group;
    return left < group ? left : group;
}

ENQ_INLINE size_t enq_get_global_linear_id(enq_item *enq) {
    return (enq->id.z * enq->size.y + enq->id.y) * enq->size.x + enq->id.x;
}

ENQ_INLINE size_t enq_get_local_linear_id(enq_item *enq) {
    return (enq->localId.z * enq_get_local_size(enq, 1) + enq->localId.y) * enq_get_local_size(enq, 0) + enq->localId.x;
}

ENQ_INLINE void enq_tell(global enq_state *state, uint news) { atomic_or(&state->counters.news, news); }

// Plain reads would race with other work-items' atomics.
#define ENQ_LOAD(cell) atomic_or(cell, 0)

#ifdef __NV_CL_C_VERSION
// Nothing in OpenCL 1.2 orders memory between work-groups, and NVIDIA's GPUs do reorder it.
#define ENQ_FENCE() __asm__ volatile("membar.gl;" ::: "memory")
#else
#define ENQ_FENCE() mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)
#endif
