#pragma once

#include <QCoreApplication>
#include <QDir>

namespace enqlab::test {

/// A sanitizer keeps freed memory for a while, and reserves terabytes of addresses.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool isSanitized = true;
#else
inline constexpr bool isSanitized = false;
#endif

/// A value of /proc/PID/status. Empty if the process is gone.
inline QString processStatus(qint64 process, const QString &key) {
    QFile file(QString("/proc/%1/status").arg(process));
    const QString status = file.open(QIODevice::ReadOnly) ? '\n' + QString::fromUtf8(file.readAll()) : QString();
    return status.section('\n' + key + ':', 1).section('\n', 0, 0).trimmed();
}

/// Child processes whose name starts with this text, dead ones that were never collected included.
inline QList<int> helperProcesses(const QString &name = "enqlab-", qint64 parent = QCoreApplication::applicationPid()) {
    QList<int> found;
    for (const QString &entry : QDir("/proc").entryList({"[0-9]*"})) {
        const int process = entry.toInt();
        if (processStatus(process, "PPid").toInt() == parent && processStatus(process, "Name").startsWith(name))
            found << process;
    }
    return found;
}

} // namespace enqlab::test
