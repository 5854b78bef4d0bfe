#pragma once

#include "ui/common/icons.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace enqlab {

/// A message across the top of the editor, with at most one thing to do about it. It never blocks the window.
class NoticeBar : public QWidget {
    Q_OBJECT
public:
    explicit NoticeBar(const QString &name);

    void announce(Severity severity, const QString &text, const QString &offer = {});

signals:
    void offerAccepted();

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    Severity m_severity = Severity::Note;
    QLabel *m_text;
    QPushButton *m_offer;
};

} // namespace enqlab
