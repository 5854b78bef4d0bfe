// enqlab-runner: answers each request on its standard input, until that closes or it has to report a failure.
#include "engine/devices.h"
#include "engine/engine.h"
#include "reporter.h"

#include <unistd.h>

namespace {

using namespace enqlab;

Message answerTo(const Message &request, Engine &engine, TraceSink &sink) {
    if (std::holds_alternative<ListDevices>(request))
        return listDevices();
    return engine.run(std::get<RunRequest>(request), sink);
}

void serve(Engine &engine, Reporter &reporter) {
    FrameReader reader;
    std::string bytes(std::size_t{1} << 16, '\0');
    for (;;) {
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        if (count == 0 || (count < 0 && errno != EINTR))
            return;
        reader.append({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
        while (const std::optional<Message> request = reader.next())
            reporter.answer(answerTo(*request, engine, reporter.sink()));
    }
}

} // namespace

int main() {
    Reporter &reporter = Reporter::start();
    Engine engine;
    try {
        serve(engine, reporter);
    } catch (const std::bad_alloc &) {
        reporter.answer(HelperFailure{"there is not enough memory for this run", true});
    } catch (const std::exception &error) {
        reporter.answer(HelperFailure{error.what()});
    }
    // Drivers are not asked to tidy up, since some hang or crash at it.
    _exit(EXIT_SUCCESS);
}
