#pragma once

#include <QLabel>
#include <QString>

class QAbstractItemModel;
class QComboBox;
class QLayoutItem;
class QPlainTextEdit;
class QScrollArea;
class QStackedWidget;
class QTableView;

namespace enqlab {

/// Names a control for screen readers and for tests.
template <typename Widget>
Widget *named(Widget *widget, const QString &name) {
    widget->setAccessibleName(name);
    widget->setObjectName(name);
    return widget;
}

/// A label that never takes its text for markup.
[[nodiscard]] QLabel *plainLabel(const QString &text = {});
[[nodiscard]] QLabel *headingLabel(const QString &text = {});
[[nodiscard]] QLabel *quietLabel(const QString &text = {});

/// A plain label that wraps, and whose text can be copied.
[[nodiscard]] QLabel *paragraphLabel(const QString &text = {});

/// A combo box that a long entry does not widen.
[[nodiscard]] QComboBox *narrowComboBox(const QString &name, int characters);

/// Leaves a box alone that has these entries already, so that an open list stays open.
void setItems(QComboBox *box, const QStringList &items);

[[nodiscard]] QScrollArea *scrolling(QWidget *content, QScrollArea *area = nullptr);
[[nodiscard]] QTableView *tableOf(QAbstractItemModel *model, const QString &name);

/// A table whose rows are picked whole, and whose last column takes the room that is left.
[[nodiscard]] QTableView *listOf(QAbstractItemModel *model, const QString &name);

/// A row of buttons, one for each of a stack's pages.
[[nodiscard]] QWidget *viewSwitch(QStackedWidget *views, const QStringList &names);

/// Read-only text in the code font.
[[nodiscard]] QPlainTextEdit *textView(const QString &name, const QString &whenEmpty);

/// Makes the field that has the focus report what was typed into it, as Enter would.
void finishTyping();

/// Ends an item that was taken from its layout. Its widget is deleted later, since it may be sending the signal.
void discard(QLayoutItem *item);
void clearLayout(QLayout *layout);

} // namespace enqlab
