#include "ui/models/disk_watch.h"

#include "model/input_error.h"
#include "ui/models/text.h"

#include <QFileInfo>

namespace enqlab {

DiskWatch::DiskWatch() {
    // Editors save in several steps, between which a file is empty or missing.
    m_delay.setSingleShot(true);
    m_delay.setInterval(std::chrono::milliseconds(200));
    const auto lookSoon = [this] {
        if (!m_delay.isActive())
            m_delay.start();
    };
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, lookSoon);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, lookSoon);
    connect(&m_delay, &QTimer::timeout, this, &DiskWatch::look);
}

void DiskWatch::watch(const std::filesystem::path &path, const ExperimentFile &known) {
    m_path = path;
    m_known = known;
    if (const QStringList old = m_watcher.files() + m_watcher.directories(); !old.isEmpty())
        m_watcher.removePaths(old);
    look();
}

DiskState DiskWatch::state() const {
    if (m_path.empty())
        return DiskState::Same;
    if (!QFileInfo::exists(toQt(m_path.string())))
        return DiskState::Gone;
    try {
        return loadExperimentFile(m_path) == m_known ? DiskState::Same : DiskState::Changed;
    } catch (const InputError &) {
        return DiskState::Changed;
    }
}

void DiskWatch::look() {
    // A file that was replaced is no longer watched.
    if (!m_path.empty())
        for (const auto &path : {m_path, m_path.parent_path(), m_path.parent_path() / m_known.experiment.source.name})
            if (const QString name = toQt(path.string()); QFileInfo::exists(name))
                m_watcher.addPath(name);
    if (const DiskState now = state(); std::exchange(m_announced, now) != now)
        emit stateChanged(now);
}

} // namespace enqlab
