#pragma once

#include <QAbstractTableModel>
#include <QIcon>

#include <vector>

namespace enqlab {

/// Rows of plain text, each of which may have a symbol.
class TextTable : public QAbstractTableModel {
    Q_OBJECT
public:
    struct Row {
        QStringList cells;
        QIcon symbol;
        bool emphasised = false;
    };

    TextTable(QStringList headings, QObject *parent);

    void setRows(std::vector<Row> rows);
    void append(Row row);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList m_headings;
    std::vector<Row> m_rows;
};

} // namespace enqlab
