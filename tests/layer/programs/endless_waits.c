// A launch waits for a user event. The argument says who sets that, if anybody does.
// both: nobody
// needs: idle threads
// prints: finish: -14, set: 0
// says: This call would wait for ever, because a user event is never set
// finding: event-never-completes 300
// exec: --engine native -- nobody
// needs: idle threads
// prints: finish: -14, set: 0
// says: It waits for a user event that was created at endless_waits.c:100
// finding: event-never-completes 300
// exec: -- joined
// needs: idle threads
// prints: read: -14
// finding: event-never-completes 200
// A thread that is still at work cannot set an event that is gone.
// exec: -- released
// prints: finish: -14
// says: without setting it, so now it never can
// finding: event-never-completes 300
// Nobody can tell what that thread will do, so this is told only because the program got no further.
// exec: -- killed
// status: 137
// says: This call was left waiting for a user event that was not set
// finding: event-never-completes 300
//
// both: thread
// prints: finish: 0
// expect: findings = []
// exec: -- callback
// prints: finish: 0
// expect: findings = []
#include "client.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

static const char *source = KERNELS(kernel void root(global int *cell) {
    (void)enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1), ^{ *cell = 1; });
});

static const char *way;
static cl_event gate;
static cl_mem cell;

static int is(const char *name) {
    return strcmp(way, name) == 0;
}

static void CL_CALLBACK setLate(cl_event done, cl_int status, void *unused) {
    usleep(1500000);
    CHECK(clSetUserEventStatus(gate, CL_COMPLETE));
}

static void *work(void *unused) {
    int value;
    if (is("joined"))
#line 200
        printf("read: %d\n", clEnqueueReadBuffer(hostQueue, cell, CL_TRUE, 0, 4, &value, 0, NULL, NULL));
    else if (is("thread"))
        setLate(NULL, 0, NULL);
    else if (sleep(is("killed") ? 4 : 1000) == 0)
        kill(getpid(), SIGKILL);
    return NULL;
}

static void setInCallback(void) {
    cl_command_queue other = queueWith(0);
    cl_event start = CREATE(clCreateUserEvent, context), filled;
    const int zero = 0;
    CHECK(clEnqueueFillBuffer(other, zeroedInts(1), &zero, 4, 0, 4, 1, &start, &filled));
    CHECK(clSetEventCallback(filled, CL_COMPLETE, setLate, NULL));
    CHECK(clSetUserEventStatus(start, CL_COMPLETE) | clFlush(other));
}

static void launchBehindGate(void) {
    const int enqueues = INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_ON_DEVICE_QUEUES) != 0;
    if (enqueues)
        queueWith(DEFAULT_DEVICE_QUEUE);
    cl_kernel root =
        kernelNamed(enqueues ? build(source) : buildWith("kernel void root(global int *c) {}", ""), "root");
    cell = zeroedInts(1);
    SET_ARGUMENT(root, 0, cell);
#line 100
    gate = clCreateUserEvent(context, NULL);
    CHECK(clEnqueueTask(hostQueue, root, 1, &gate, NULL));
}

int main(int count, char **words) {
    way = words[1];
    openDevice();
    launchBehindGate();
    if (is("callback")) {
        setInCallback();
    } else if (!is("nobody")) {
        pthread_t thread;
        pthread_create(&thread, NULL, work, NULL);
        if (is("joined"))
            return pthread_join(thread, NULL);
        pthread_detach(thread);
    }
    if (is("released"))
        CHECK(clReleaseEvent(gate));
#line 300
    printf("finish: %d", clFinish(hostQueue));
    if (is("nobody"))
        printf(", set: %d", clSetUserEventStatus(gate, CL_COMPLETE));
    printf("\n");
}
