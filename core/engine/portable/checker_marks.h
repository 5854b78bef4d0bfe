#pragma once

#include "queue/dispatch_planner.h"
#include "queue/queue_model.h"
#include "queue/queue_state.h"

namespace enqlab {

// A memory checker reports addresses and physical work-items on standard error. These lines, printed among its
// reports, let the diagnosis turn them into the user's buffers and launches.

void markBuffers(const RunRequest &request, const QueueState &state);
void markDispatch();
void markLaunches(const DispatchPlan &plan, const Dispatch &dispatch, const QueueModel &model);

} // namespace enqlab
