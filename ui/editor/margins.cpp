#include "ui/editor/margins.h"

#include "ui/common/theme.h"
#include "ui/editor/code_editor.h"
#include "ui/editor/text_editing.h"
#include "ui/models/text.h"

#include <QPainter>

namespace enqlab {
namespace {

constexpr int marginGap = 4;

QString acceptedBadge(const LineCounts &counts) {
    return countText(counts.accepted) + QStringLiteral(" ✓");
}

QString refusedBadge(const LineCounts &counts) {
    return countText(counts.refused) + (counts.refusedAtLeast ? QStringLiteral("+ ✗") : QStringLiteral(" ✗"));
}

} // namespace

NumberMargin::NumberMargin(CodeEditor *editor) : QWidget(editor), m_editor(editor) {}

QSize NumberMargin::sizeHint() const {
    const QString widest = QString::number(std::max(m_editor->blockCount(), 99));
    return {m_editor->fontMetrics().horizontalAdvance(widest) + (4 * marginGap), 0};
}

void NumberMargin::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    painter.setFont(m_editor->font());
    painter.fillRect(rect(), palette().base());
    for (const auto &[line, top] : m_editor->visibleLines()) {
        const QRect row(0, top, width() - marginGap, m_editor->fontMetrics().height());
        const bool isCurrent = line == m_editor->textCursor().blockNumber() + 1;
        painter.setPen(palette().color(isCurrent ? QPalette::Text : QPalette::PlaceholderText));
        if (const auto severity = m_editor->severityAt(line)) {
            painter.fillRect(row, coloursFor(palette()).of(*severity));
            painter.setPen(palette().color(QPalette::Base));
        }
        painter.drawText(row.adjusted(0, 0, -marginGap, 0), Qt::AlignRight, QString::number(line));
    }
}

CountMargin::CountMargin(CodeEditor *editor) : QWidget(editor), m_editor(editor) {
    setToolTip(tr("Enqueues on this line in the last run: ✓ accepted, ✗ refused"));
}

void CountMargin::setCounts(const std::vector<LineCounts> &counts) {
    m_entries.clear();
    for (const LineCounts &line : counts)
        m_entries.push_back({QTextCursor(selectionOf(*m_editor->document(), {.line = line.line})), line});
    update();
}

std::vector<LineCounts> CountMargin::counts() const {
    std::vector<LineCounts> counts;
    for (const Entry &entry : m_entries) {
        if (!entry.anchor.hasSelection())
            continue; // The line has been deleted.
        counts.push_back(entry.counts);
        counts.back().line = static_cast<std::uint32_t>(entry.anchor.blockNumber() + 1);
    }
    return counts;
}

int CountMargin::badgeWidth(const QString &text) const {
    return m_editor->fontMetrics().horizontalAdvance(text) + (2 * marginGap);
}

QSize CountMargin::sizeHint() const {
    int width = 0;
    for (const auto &[anchor, counts] : m_entries) {
        const int refused = counts.refused > 0 ? badgeWidth(refusedBadge(counts)) + marginGap : 0;
        width = std::max(width, badgeWidth(acceptedBadge(counts)) + refused + (2 * marginGap));
    }
    return {width, 0};
}

void CountMargin::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    painter.setFont(m_editor->font());
    painter.fillRect(rect(), palette().base());
    painter.setRenderHint(QPainter::Antialiasing);
    const auto visible = m_editor->visibleLines();
    for (const LineCounts &counts : this->counts()) {
        const auto line = visible.find(static_cast<int>(counts.line));
        if (line == visible.end())
            continue;
        int left = marginGap;
        const auto drawBadge = [&](const QString &text, const QColor &colour) {
            const QRect badge(left, line->second, badgeWidth(text), m_editor->fontMetrics().height());
            painter.setPen(Qt::NoPen);
            painter.setBrush(colour);
            painter.drawRoundedRect(badge, marginGap, marginGap);
            painter.setPen(palette().color(QPalette::Base));
            painter.drawText(badge, Qt::AlignCenter, text);
            left += badge.width() + marginGap;
        };
        drawBadge(acceptedBadge(counts), coloursFor(palette()).accepted);
        if (counts.refused > 0)
            drawBadge(refusedBadge(counts), coloursFor(palette()).refused);
    }
}

} // namespace enqlab
