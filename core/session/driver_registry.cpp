#include "session/driver_registry.h"

#include "model/installation.h"

#include <QDir>
#include <QTemporaryDir>

#include <algorithm>
#include <mutex>

namespace enqlab {
namespace {

using namespace Qt::StringLiterals;

QString valueUnder(const DriverEnvironment &environment, const char *variable) {
    const auto chosen = environment.find(variable);
    return chosen != environment.end() ? QString::fromStdString(chosen->second) : qEnvironmentVariable(variable);
}

/// Those that are named without an .icd file. Our loader does not read the list that Khronos's loader knows.
QStringList driverLibraries(const DriverEnvironment &environment) {
    QStringList libraries = valueUnder(environment, "OCL_ICD_FILENAMES").split(u':', Qt::SkipEmptyParts);
    if (const QFileInfo one(valueUnder(environment, vendorsVariable));
        !one.isDir() && one.fileName().contains(u".so") && one.suffix() != u"icd")
        libraries << one.filePath();
    return libraries;
}

bool isSameLibrary(const QString &one, const QString &other) {
    if (one == other)
        return true;
    // A path and a bare name may be two builds of one driver, and to list one twice is better than to lose the other.
    if (one.contains(u'/') || other.contains(u'/'))
        return QFileInfo::exists(one) && QFileInfo(one) == QFileInfo(other);
    // A name may give only part of the version, as libpocl.so.2 does for libpocl.so.2.10.0.
    return one.startsWith(other + u'.') || other.startsWith(one + u'.');
}

void registerDrivers(const QTemporaryDir &folder, const QStringList &registrations, const QStringList &libraries) {
    QStringList registered;
    for (const QString &registration : registrations) {
        QFile::link(registration, folder.filePath(QFileInfo(registration).fileName()));
        if (QFile file(registration); file.open(QIODevice::ReadOnly))
            registered << QFile::decodeName(file.readLine().trimmed());
    }
    for (const QString &library : libraries) {
        // The loader would list the devices of such a driver twice.
        if (std::ranges::any_of(registered, [&](const QString &other) { return isSameLibrary(library, other); }))
            continue;
        registered << library;
        QString name = QFileInfo(library).fileName();
        while (QFileInfo(folder.filePath(name + u".icd"_s)).exists())
            name += u'_';
        if (QFile registration(folder.filePath(name + u".icd"_s)); registration.open(QIODevice::NewOnly))
            registration.write(QFile::encodeName(library) + '\n');
    }
}

} // namespace

QFileInfoList driverRegistrations(const DriverEnvironment &environment) {
    const QString usual = valueUnder(environment, "OPENCL_VENDOR_PATH");
    const QDir usualFolder(usual.isEmpty() ? u"/etc/OpenCL/vendors"_s : usual);
    const QString chosen = valueUnder(environment, vendorsVariable);
    if (!chosen.endsWith(u".icd") || QFileInfo(chosen).isDir())
        return (chosen.isEmpty() ? usualFolder : QDir(chosen)).entryInfoList({u"*.icd"_s}, QDir::Files);
    for (const QFileInfo &one : {QFileInfo(usualFolder, chosen), QFileInfo(chosen)})
        if (one.isFile())
            return {one};
    return {};
}

DriverEnvironment withBundledDriver(DriverEnvironment environment) {
    const QFileInfo pocl(helperPath("pocl/lib/libenqlab-pocl.so.2"));
    if (!pocl.exists())
        return environment;

    QStringList registrations;
    for (const QFileInfo &registration : driverRegistrations(environment))
        registrations << registration.absoluteFilePath();
    const QStringList libraries = driverLibraries(environment) << pocl.filePath();

    // A runner stays warm only while its variables stay the same, so each set of drivers keeps its folder.
    static std::mutex foldersMutex;
    static std::map<QStringList, QTemporaryDir> folders;
    const std::scoped_lock lock(foldersMutex);
    const auto [entry, isNew] = folders.try_emplace(registrations + libraries);
    const QTemporaryDir &folder = entry->second;
    if (isNew && folder.isValid())
        registerDrivers(folder, registrations, libraries);
    environment[vendorsVariable] = (folder.isValid() ? folder.path() : pocl.filePath()).toStdString();
    return environment;
}

} // namespace enqlab
