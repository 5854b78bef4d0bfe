// Events, ranges and reservations cannot come from the host. Neither they nor queues can be at program scope.
// run: "--build-options=-DPARAMETER=clk_event_t"
// finding: compile-error 13
// run: "--build-options=-DPARAMETER=reserve_id_t"
// finding: compile-error 13
// run: "--build-options=-DVARIABLE=clk_event_t"
// finding: compile-error 15
// run: "--build-options=-DVARIABLE=queue_t"
// finding: compile-error 15
// run: "--build-options=-DVARIABLE=reserve_id_t"
// finding: compile-error 15
#ifdef PARAMETER
kernel void root(PARAMETER given) {}
#else
global VARIABLE lasting;
kernel void root(global int *out) {}
#endif
