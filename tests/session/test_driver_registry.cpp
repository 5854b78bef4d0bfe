#include "formats/files.h"
#include "model/installation.h"
#include "session/driver_registry.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>

using namespace enqlab;
namespace fs = std::filesystem;

class TestDriverRegistry : public QObject {
    Q_OBJECT

    QTemporaryDir m_home;
    fs::path m_bundledPocl;

    [[nodiscard]] fs::path inHome(const std::string &name) const {
        return fs::path(m_home.path().toStdString()) / name;
    }

private slots:
    void initTestCase() {
        useInstallation(inHome("archive"));
        m_bundledPocl = helperPath("pocl/lib/libenqlab-pocl.so.2");
        for (const fs::path &library : {m_bundledPocl, inHome("old/libpocl.so.2.1"), inHome("new/libpocl.so.2.1")}) {
            fs::create_directories(library.parent_path());
            writeAtomically(library, "");
        }
        fs::create_symlink("libpocl.so.2.1", inHome("old/libpocl.so.2"));
        fs::create_directory(inHome("vendors"));
    }

    void theArchiveOffersEachDriverOnce_data() {
        QTest::addColumn<QString>("registered");
        QTest::addColumn<QString>("named");
        QTest::addColumn<QStringList>("added");
        const QString old = m_home.filePath("old/libpocl.so.2.1");
        const QString other = m_home.filePath("new/libpocl.so.2.1");
        QTest::newRow("none named") << "libpocl.so.2" << "" << QStringList();
        QTest::newRow("another driver") << "libpocl.so.2" << "libgpu.so.1" << QStringList{"libgpu.so.1"};
        QTest::newRow("the same name") << "libgpu.so.1" << "libgpu.so.1" << QStringList();
        QTest::newRow("less of the version") << "libpocl.so.2.10.0" << "libpocl.so.2" << QStringList();
        QTest::newRow("more of the version") << "libpocl.so.2" << "libpocl.so.2.10.0" << QStringList();
        QTest::newRow("another version") << "libpocl.so.2" << "libpocl.so.21" << QStringList{"libpocl.so.21"};
        QTest::newRow("named twice") << "libpocl.so.2" << "libgpu.so:libgpu.so" << QStringList{"libgpu.so"};
        QTest::newRow("through a link") << old << m_home.filePath("old/libpocl.so.2") << QStringList();
        QTest::newRow("another build") << old << other << QStringList{other};
        QTest::newRow("a build beside the system's") << "libpocl.so.2.1" << other << QStringList{other};
    }

    void theArchiveOffersEachDriverOnce() {
        QFETCH(const QString, registered);
        QFETCH(const QString, named);
        QFETCH(const QStringList, added);
        const fs::path registration = inHome(std::string("vendors/") + QTest::currentDataTag() + ".icd");
        writeAtomically(registration, registered.toStdString() + '\n');

        QStringList offered;
        for (const QFileInfo &file : driverRegistrations(withBundledDriver(
                 {{vendorsVariable, registration.string()}, {"OCL_ICD_FILENAMES", named.toStdString()}})))
            offered << QString::fromStdString(readBytes(file.filesystemFilePath())).trimmed();

        QStringList expected = added + QStringList{registered, QString::fromStdString(m_bundledPocl.string())};
        offered.sort();
        expected.sort();
        QCOMPARE(offered, expected);
    }
};

QTEST_GUILESS_MAIN(TestDriverRegistry)
#include "test_driver_registry.moc"
