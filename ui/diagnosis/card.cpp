#include "ui/diagnosis/card.h"

#include "ui/common/controls.h"
#include "ui/models/text.h"

#include <QBoxLayout>
#include <QPainter>
#include <QPushButton>

namespace enqlab {
namespace {

constexpr int cardPadding = 7;

} // namespace

Card::Card(Symbol symbol, const QString &title) : m_symbol(symbol), m_lines(new QVBoxLayout(this)) {
    setAccessibleName(title);
    m_lines->setContentsMargins(34, cardPadding, 10, cardPadding);
    m_lines->setSpacing(3);
    QLabel *heading = paragraphLabel(title);
    QFont bold;
    bold.setBold(true);
    heading->setFont(bold);
    addLine(heading);
}

void Card::addLine(QWidget *line) {
    m_lines->addWidget(line);
    m_buttons = nullptr;
}

void Card::addRemark(const QString &text) {
    if (text.isEmpty())
        return;
    QLabel *label = paragraphLabel(text);
    label->setForegroundRole(QPalette::PlaceholderText);
    addLine(label);
}

void Card::addParagraph(const QString &text) {
    if (!text.isEmpty())
        addLine(paragraphLabel(text));
}

void Card::addPoint(const QString &lead, const QString &text) {
    if (text.isEmpty())
        return;
    QLabel *label = paragraphLabel();
    label->setTextFormat(Qt::RichText);
    label->setText(QStringLiteral("<p style='white-space:pre-wrap'><b>%1</b> %2</p>")
                       .arg(lead.toHtmlEscaped(), text.toHtmlEscaped()));
    addLine(label);
}

void Card::addButton(const QString &text, const std::function<void()> &action) {
    if (m_buttons == nullptr) {
        m_buttons = new QHBoxLayout;
        m_buttons->addStretch();
        m_lines->addLayout(m_buttons);
    }
    auto *button = named(new QPushButton(withoutMnemonic(text)), text);
    connect(button, &QPushButton::clicked, this, action);
    m_buttons->insertWidget(m_buttons->count() - 1, button);
}

void Card::paintEvent(QPaintEvent * /*event*/) {
    QPainter painter(this);
    iconOf(m_symbol).paint(&painter, QRect(10, cardPadding + ((fontMetrics().height() - 16) / 2), 16, 16));
    painter.fillRect(QRect(0, height() - 1, width(), 1), palette().window());
}

} // namespace enqlab
