#pragma once

#include "session/session.h"
#include "ui/models/launch_layout.h"

#include <QWidget>

namespace enqlab {

/// The launch tree as an icicle. It paints by pixel rather than by launch, so its cost does not grow with the run.
class LaunchTreeView : public QWidget {
    Q_OBJECT
public:
    LaunchTreeView();

    void setReport(ReportPointer report);

    /// Launches are coloured by their state in this generation; with 0, by their call site.
    void setGeneration(std::uint32_t generation);
    void select(std::uint32_t launch);
    [[nodiscard]] QRectF rectOf(std::uint32_t launch) const;

signals:
    void launchSelected(std::uint32_t launch);

protected:
    void paintEvent(QPaintEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;

private:
    [[nodiscard]] QSizeF cellSize() const;
    [[nodiscard]] QPointF cellAt(const QPointF &position) const;
    [[nodiscard]] std::uint32_t launchAt(const QPointF &cell) const;
    [[nodiscard]] QColor colourOf(const Launch &launch) const;
    void look(QRectF view);
    void zoom(double factor, const QPointF &about);
    void paintRow(QPainter &painter, std::uint32_t depth) const;
    void paintWaits(QPainter &painter) const;
    void paintMarks(QPainter &painter) const;

    ReportPointer m_report;
    LaunchLayout m_layout;
    QRectF m_view; ///< In leaves across, and depths down.
    QPointF m_grabbed;
    std::uint32_t m_generation = 0;
    std::uint32_t m_selected = noIndex;
};

} // namespace enqlab
