// Declarations of built-ins, for a driver that has been kept from reading its own thousands.
// Here are those that the runtime calls, with all their scalar forms. Each call of the user's declares its own.

#ifdef ENQ_DECLARES_BUILTINS
#define ENQ_DECLARE(function) __attribute__((overloadable)) function;

#define ENQ_DECLARE_QUERY(name) ENQ_DECLARE(__attribute__((const)) size_t name(uint))
ENQ_DECLARE_QUERY(get_global_id)
ENQ_DECLARE_QUERY(get_group_id)
ENQ_DECLARE_QUERY(get_local_id)
ENQ_DECLARE_QUERY(get_local_size)
ENQ_DECLARE(__attribute__((convergent)) void barrier(uint))
ENQ_DECLARE(void mem_fence(uint))

#define ENQ_DECLARE_EXTREMES(least, most, type)                                                                        \
    ENQ_DECLARE(__attribute__((const)) type least(type, type))                                                         \
    ENQ_DECLARE(__attribute__((const)) type most(type, type))
ENQ_DECLARE_EXTREMES(fmin, fmax, float)
#ifdef cl_khr_fp64
ENQ_DECLARE_EXTREMES(fmin, fmax, double)
#endif
#ifdef cl_khr_fp16
ENQ_DECLARE_EXTREMES(fmin, fmax, half)
#endif

#define ENQ_DECLARE_UPDATES(first, second, space, type)                                                                \
    ENQ_DECLARE(type first(volatile space type *, type))                                                               \
    ENQ_DECLARE(type second(volatile space type *, type))

#define ENQ_DECLARE_ATOMICS(family, space, type)                                                                       \
    ENQ_DECLARE(type family##_inc(volatile space type *))                                                              \
    ENQ_DECLARE(type family##_dec(volatile space type *))                                                              \
    ENQ_DECLARE_UPDATES(family##_add, family##_sub, space, type)                                                       \
    ENQ_DECLARE_UPDATES(family##_min, family##_max, space, type)                                                       \
    ENQ_DECLARE_UPDATES(family##_and, family##_or, space, type)                                                        \
    ENQ_DECLARE_UPDATES(family##_xor, family##_xchg, space, type)                                                      \
    ENQ_DECLARE(type family##_cmpxchg(volatile space type *, type, type))

#define ENQ_DECLARE_FOR_INTEGER(family, type)                                                                          \
    ENQ_DECLARE_EXTREMES(min, max, type)                                                                               \
    ENQ_DECLARE_ATOMICS(family, global, type)                                                                          \
    ENQ_DECLARE_ATOMICS(family, local, type)
ENQ_DECLARE_FOR_INTEGER(atomic, int)
ENQ_DECLARE_FOR_INTEGER(atomic, uint)
ENQ_DECLARE_FOR_INTEGER(atom, long)
ENQ_DECLARE_FOR_INTEGER(atom, ulong)
#else
#define ENQ_DECLARE(function)
#endif
