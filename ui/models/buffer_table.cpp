#include "ui/models/buffer_table.h"

#include "ui/models/text.h"

namespace enqlab {

void BufferTable::setBuffer(std::shared_ptr<const BufferContents> buffer) {
    if (buffer && m_buffer && buffer->element == m_buffer->element && buffer->bytes.size() == m_buffer->bytes.size()) {
        m_buffer = std::move(buffer);
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        return;
    }
    beginResetModel();
    m_buffer = std::move(buffer);
    m_fields = m_buffer ? fieldsOf(m_buffer->element) : std::vector<Field>();
    endResetModel();
}

std::uint64_t BufferTable::cellsInRow() const {
    return m_fields.size() == 1 ? 10 : 1;
}

int BufferTable::rowCount(const QModelIndex &parent) const {
    if (parent.isValid() || m_fields.empty())
        return 0;
    return static_cast<int>((cellCount(*m_buffer) + cellsInRow() - 1) / cellsInRow());
}

int BufferTable::columnCount(const QModelIndex &parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_fields.size() * cellsInRow());
}

QVariant BufferTable::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
    const std::uint64_t cell = (index.row() * cellsInRow()) + (index.column() / m_fields.size());
    if ((role != Qt::DisplayRole && role != Qt::ToolTipRole) || cell >= cellCount(*m_buffer))
        return {};
    const QString number = toQt(numberText(fieldValue(*m_buffer, cell, m_fields[index.column() % m_fields.size()])));
    return role == Qt::DisplayRole ? number : QStringLiteral("[%1] %2").arg(cell).arg(number);
}

QVariant BufferTable::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || section < 0)
        return {};
    if (orientation == Qt::Vertical)
        return QString::number(section * cellsInRow());
    if (cellsInRow() > 1)
        return QStringLiteral("+%1").arg(section);
    return std::cmp_less(section, m_fields.size()) ? toQt(m_fields[section].name) : QVariant();
}

} // namespace enqlab
