#include "ui/window/edit_commands.h"

#include "ui/editor/editor_panel.h"
#include "ui/editor/find_bar.h"

#include <QApplication>
#include <QMenu>

namespace enqlab {

void addEditCommands(QMenu &menu, Document &document, EditorPanel &editor) {
    QAction *undo = document.history().createUndoAction(&menu, QObject::tr("&Undo"));
    QAction *redo = document.history().createRedoAction(&menu, QObject::tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addActions({undo, redo});
    menu.addSeparator();

    const auto addForFocused = [&](const QString &text, QKeySequence::StandardKey key, const char *slot) {
        menu.addAction(text, key, &menu, [slot] {
            QWidget *focused = QApplication::focusWidget();
            if (focused != nullptr && focused->metaObject()->indexOfSlot((QByteArray(slot) + "()").constData()) >= 0)
                QMetaObject::invokeMethod(focused, slot);
        });
    };
    addForFocused(QObject::tr("Cu&t"), QKeySequence::Cut, "cut");
    addForFocused(QObject::tr("&Copy"), QKeySequence::Copy, "copy");
    addForFocused(QObject::tr("&Paste"), QKeySequence::Paste, "paste");
    addForFocused(QObject::tr("Select &all"), QKeySequence::SelectAll, "selectAll");
    menu.addSeparator();

    FindBar *find = editor.findBar();
    menu.addAction(QObject::tr("&Find…"), QKeySequence::Find, find, [find] { find->open(false); });
    menu.addAction(QObject::tr("Find &next"), Qt::Key_F3, find, &FindBar::findNext);
    menu.addAction(QObject::tr("Find pre&vious"), Qt::SHIFT | Qt::Key_F3, find, &FindBar::findPrevious);
    menu.addAction(QObject::tr("R&eplace…"), Qt::CTRL | Qt::Key_H, find, [find] { find->open(true); });
}

} // namespace enqlab
