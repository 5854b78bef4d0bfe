#pragma once

#include "formats/buffer_values.h"
#include "formats/names.h"
#include "session/session.h"

#include <QDir>
#include <QTest>

namespace enqlab::test {

inline constexpr int patienceMs = 180'000;

/// Adds one to `out` for each launch of a tree. With `levels` below 0 it never ends.
inline Experiment tree(int fanOut, int levels = 2) {
    return {.source = {"tree.cl", R"(
kernel void tree(global int *out, int levels, int fan_out) {
    atomic_inc(out);
    for (int i = 0; levels != 0 && i < fan_out; ++i)
        if (enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, ndrange_1D(1),
                           ^{ tree(out, levels - 1, fan_out); }) != CLK_SUCCESS)
            return;
})"},
            .root = {.range = {.global = {1}}},
            .arguments = {{"out", "1:zeros"}, {"levels", std::to_string(levels)}},
            .fanOut = {.value = fanOut},
            .timeoutSeconds = 120};
}

/// Our child processes whose name holds this text, dead ones that were never collected included.
inline QList<int> helperProcesses(const QByteArray &name = "enqlab-") {
    const auto contents = [](const QString &path) {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    };
    QList<int> found;
    for (const QString &process : QDir("/proc").entryList({"[0-9]*"})) {
        const QByteArray status = contents("/proc/" + process + "/status");
        if (status.contains("\nPPid:\t" + QByteArray::number(QCoreApplication::applicationPid()) + '\n') &&
            status.startsWith("Name:\t" + name))
            found << process.toInt();
    }
    return found;
}

/// A Session, and all that it has signalled.
struct WatchedSession {
    WatchedSession() {
        const auto keep = [this](auto signal, auto &list) {
            QObject::connect(
                &session, signal, &session,
                [&list](const typename std::decay_t<decltype(list)>::value_type &value) { list.push_back(value); });
        };
        keep(&Session::reportAvailable, reports);
        keep(&Session::reportRefined, refined);
        keep(&Session::progressAvailable, progress);
        keep(&Session::analysisAvailable, analyses);
        keep(&Session::devicesAvailable, deviceLists);
        keep(&Session::runRejected, rejections);
        keep(&Session::listingFailed, listingFailures);
    }

    /// The newest run's outcome, then `out[0]` and the ids of its errors; or why there is none.
    QString result() {
        const auto rejected = rejections.size();
        if (!QTest::qWaitFor([this] { return !session.isBusy(); }, patienceMs))
            return "no answer";
        if (rejections.size() > rejected)
            return "rejected: " + rejections.back();
        const Report &report = *reports.back();
        std::string text = nameOf(report.outcome);
        if (report.outcome >= Outcome::EnqueueRefused)
            text += ' ' + cellText(report.buffers.at("out"), 0);
        for (const auto &finding : report.findings)
            text += finding.severity == Severity::Error ? ' ' + finding.id : "";
        return QString::fromStdString(text);
    }

    QString run(const Experiment &experiment) {
        session.run(experiment);
        return result();
    }

    /// Returns once a run that never ends has shown progress.
    bool startEndlessRun() {
        progress.clear();
        session.run(tree(1, -1));
        return QTest::qWaitFor([this] { return !progress.empty() && progress.back()->trace.totals.accepted > 0; },
                               patienceMs);
    }

    std::vector<ReportPointer> reports;
    std::vector<ReportPointer> refined;
    std::vector<ReportPointer> progress;
    std::vector<Analysis> analyses;
    std::vector<DeviceList> deviceLists;
    QStringList rejections;
    QStringList listingFailures;
    Session session;
};

} // namespace enqlab::test
