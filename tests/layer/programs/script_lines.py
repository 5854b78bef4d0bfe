# Findings name the script's lines: where pyopencl keeps the interpreter's lock, where it gives it up, and in a thread.
# exec:
# prints: failed: -51
# prints: failed: -30
# prints: failed: -61
# prints: kept the exception: division by zero
# finding: argument-size 35
# finding: region-outside-buffer 36
# finding: buffer-too-large 37
# says: script_lines.py:35
# exec:
# finding: argument-size 35
# finding: region-outside-buffer 36
import os
import threading

import numpy
import pyopencl as cl


def attempt(action):
    try:
        action()
    except cl.Error as error:
        print("failed:", error.code)


wanted = (os.environ.get("ENQLAB_TEST_DEVICE") or "Portable").lower()
device = max(cl.get_platforms(), key=lambda platform: wanted in platform.name.lower()).get_devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context)
kernel = cl.Program(context, "kernel void fill(global int *out, int value) { *out = value; }").build().fill
buffer = cl.Buffer(context, cl.mem_flags.READ_WRITE, 4)

attempt(lambda: kernel.set_arg(1, numpy.int64(1)))
attempt(lambda: cl.enqueue_copy(queue, numpy.zeros(2, numpy.int32), buffer))
thread = threading.Thread(target=attempt, args=[lambda: cl.Buffer(context, cl.mem_flags.READ_WRITE, 0)])
thread.start()
thread.join()

try:
    print(cl.Buffer(context, cl.mem_flags.READ_WRITE, 4), 1 / 0)  # The buffer is released while the exception is raised.
except ZeroDivisionError as error:
    print("kept the exception:", error)
