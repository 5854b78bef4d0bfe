#include "ui/diagnosis/host_calls_panel.h"

#include "formats/names.h"
#include "ui/common/controls.h"
#include "ui/common/icons.h"
#include "ui/models/report_text.h"
#include "ui/models/text.h"
#include "ui/models/text_table.h"

#include <QTableView>
#include <QVBoxLayout>

namespace enqlab {

HostCallsPanel::HostCallsPanel()
    : m_calls(new TextTable({tr("Call"), tr("Result"), tr("Origin"), tr("Arguments")}, this)),
      m_table(listOf(m_calls, tr("Host calls"))) {
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_table);
}

void HostCallsPanel::setCalls(const std::vector<HostCall> &calls) {
    const QIcon good = iconOf(Symbol::Good);
    const QIcon bad = iconOf(Symbol::Error);
    std::vector<TextTable::Row> rows;
    rows.reserve(calls.size());
    for (const HostCall &call : calls)
        rows.push_back({.cells = {toQt(call.name), codeText(call.code, call.name), toQt(nameOf(call.origin)),
                                  toQt(call.arguments)},
                        .symbol = call.code == 0 ? good : bad,
                        .emphasised = call.code != 0});
    m_calls->setRows(std::move(rows));
    if (const auto failed = std::ranges::find_if(calls, &HostCall::code); failed != calls.end())
        m_table->scrollTo(m_calls->index(static_cast<int>(failed - calls.begin()), 0));
    m_table->resizeColumnsToContents();
}

} // namespace enqlab
