#pragma once

#include "formats/experiment_file.h"

#include <QFileSystemWatcher>
#include <QTimer>

namespace enqlab {

enum class DiskState : std::uint8_t { Same, Changed, Gone };

/// Notices when another program changes the open file, or the source that it names.
class DiskWatch : public QObject {
    Q_OBJECT
public:
    DiskWatch();

    /// `known` is what loading the file gives. An empty path watches nothing.
    void watch(const std::filesystem::path &path, const ExperimentFile &known = {});

    /// Looks at the disk now, since a network's folders send no news.
    [[nodiscard]] DiskState state() const;

signals:
    void stateChanged(enqlab::DiskState state);

private:
    void look();

    std::filesystem::path m_path;
    ExperimentFile m_known;
    DiskState m_announced = DiskState::Same;
    QFileSystemWatcher m_watcher;
    QTimer m_delay;
};

} // namespace enqlab
