#include "ui/tools/probe_dialog.h"

#include "formats/device_choice.h"
#include "formats/files.h"
#include "ui/common/prompts.h"
#include "ui/models/preferences.h"
#include "ui/models/text.h"
#include "ui/models/text_table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPushButton>

namespace enqlab {

ProbeDialog::ProbeDialog(QWidget *parent, Device device)
    : ToolDialog(parent, tr("Probe this device"),
                 tr("%1, driver %2.\nThe probe pushes the real driver until it refuses, or up to a cap. On a GPU that "
                    "also drives the display, save your work first.")
                     .arg(toQt(deviceLabel(device)), toQt(device.driverVersion)),
                 {tr("Limit"), tr("Measured")}),
      m_device(std::move(device)), m_start(addButton(tr("Probe"))), m_copy(addButton(tr("Copy"))),
      m_save(addButton(tr("Save…"))) {
    resize(QSize(760, 340).boundedTo(parent->size()));
    m_copy->setEnabled(false);
    m_save->setEnabled(false);
    connect(m_start, &QPushButton::clicked, this, &ProbeDialog::start);
    connect(m_copy, &QPushButton::clicked, this,
            [this] { QGuiApplication::clipboard()->setText(toQt(probeText(m_device, m_lines))); });
    connect(m_save, &QPushButton::clicked, this, [this] {
        exportFile(this, tr("Save the probe"), QStringLiteral("probe"), {tr("Markdown (*.md)")},
                   [this](const std::filesystem::path &path) { writeAtomically(path, probeText(m_device, m_lines)); });
    });
    connect(&m_series, &Series::resultAvailable, this, [this](const SeriesResult &result) {
        const ProbeLine &line = m_lines.emplace_back(probeLine(result));
        rows().append({.cells = {toQt(line.subject), toQt(line.result)}});
    });
    connect(&m_series, &Series::finished, this, [this] {
        setStatus(tr("Done. The copy names the device and its driver's version."));
        for (QPushButton *button : {m_start, m_copy, m_save})
            button->setEnabled(true);
    });
}

void ProbeDialog::start() {
    for (QPushButton *button : {m_start, m_copy, m_save})
        button->setEnabled(false);
    m_lines.clear();
    rows().setRows({});
    setStatus(tr("Measuring…"));
    m_series.setDriverEnvironment(savedDriverEnvironment());
    m_series.start(probeExperiments(m_device));
}

} // namespace enqlab
