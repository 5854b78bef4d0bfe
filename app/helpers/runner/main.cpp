#include "engine/devices.h"
#include "engine/engine.h"
#include "reporter.h"

#include <unistd.h>

namespace {

using namespace enqlab;

Message answerTo(const Message &request, Engine &engine, TraceSink &sink) {
    try {
        if (std::holds_alternative<ListDevices>(request))
            return listDevices();
        return engine.run(std::get<RunRequest>(request), sink);
    } catch (const std::bad_alloc &) {
        return HelperFailure{"there is not enough memory for this run", true};
    } catch (const std::exception &error) {
        return HelperFailure{error.what()};
    }
}

} // namespace

int main() {
    Reporter &reporter = Reporter::start();
    Engine engine;
    FrameReader reader;
    std::string bytes(std::size_t{1} << 16, '\0');
    for (;;) {
        const ssize_t count = read(STDIN_FILENO, bytes.data(), bytes.size());
        // Drivers are not asked to tidy up, since some hang or crash at it.
        if (count == 0 || (count < 0 && errno != EINTR))
            _exit(EXIT_SUCCESS);
        reader.append({bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))});
        while (const std::optional<Message> request = reader.next())
            reporter.answer(answerTo(*request, engine, reporter.sink()));
    }
}
