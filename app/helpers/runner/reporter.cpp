#include "reporter.h"

#include "engine/guarded_pages.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <thread>

namespace enqlab {
namespace {

constexpr int updateEveryMs = 30;
constexpr int lastWordsWaitMs = 2000;

// A signal handler can do little more than write to these, and wait for them.
const int dying = eventfd(0, EFD_CLOEXEC);
const int lastWordsSent = eventfd(0, EFD_CLOEXEC);
const pid_t runnerProcess = getpid();

void awaitLastWords() {
    // Drivers fork to run their linkers.
    if (getpid() != runnerProcess)
        return;
    eventfd_write(dying, 1);
    pollfd sent{.fd = lastWordsSent, .events = POLLIN};
    poll(&sent, 1, lastWordsWaitMs);
}

void onFatalSignal(int number, siginfo_t *details, void * /*context*/) {
    if (number == SIGSEGV && GuardedPages::absorbFault(details->si_addr))
        return;
    awaitLastWords();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

void catchFatalSignals() {
    struct sigaction action{};
    action.sa_sigaction = onFatalSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (const int number : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGABRT, SIGTERM})
        sigaction(number, &action, nullptr);
}

void blockTermination() {
    sigset_t termination;
    sigemptyset(&termination);
    sigaddset(&termination, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &termination, nullptr);
}

} // namespace

Reporter &Reporter::start() {
    // Never destroyed, since its thread must outlive a driver's call of exit().
    static auto *const reporter = new Reporter;
    return *reporter;
}

Reporter::Reporter() : m_output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)), m_sink([this] { send(RunStarted{}); }) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    catchFatalSignals();
    std::atexit(awaitLastWords);
    std::thread([this] { watch(); }).detach();
}

void Reporter::send(const Message &message) {
    const std::scoped_lock lock(m_sending);
    writeFrames(message, [this](std::string_view rest) {
        while (!rest.empty()) {
            const ssize_t written = write(m_output, rest.data(), rest.size());
            if (written < 0 && errno != EINTR)
                _exit(EXIT_FAILURE);
            rest.remove_prefix(std::max<ssize_t>(written, 0));
        }
    });
}

void Reporter::sendUpdate() {
    const std::scoped_lock lock(m_sending);
    if (auto update = m_sink.takeUpdate())
        send(*std::move(update));
}

void Reporter::answer(const Message &message) {
    const std::scoped_lock lock(m_sending);
    sendUpdate();
    send(message);
}

void Reporter::watch() {
    // Its handler waits for this thread.
    blockTermination();
    std::array<pollfd, 2> watched{{{.fd = dying, .events = POLLIN}, {.fd = STDIN_FILENO, .events = POLLRDHUP}}};
    while (watched[0].revents == 0) {
        if (m_sink.wantsLiveUpdates())
            sendUpdate();
        poll(watched.data(), watched.size(), updateEveryMs);
        if (watched[1].revents != 0)
            _exit(EXIT_SUCCESS);
    }
    // Nothing may follow the last update, so the lock is kept.
    m_sending.lock();
    if (auto update = m_sink.takeLastUpdate())
        send(*std::move(update));
    eventfd_write(lastWordsSent, 1);
    // A driver's own exit handlers can hang.
    std::this_thread::sleep_for(std::chrono::milliseconds(lastWordsWaitMs));
    _exit(EXIT_FAILURE);
}

} // namespace enqlab
