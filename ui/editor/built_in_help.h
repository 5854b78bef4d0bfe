#pragma once

#include <QObject>
#include <QTextCursor>

class QCompleter;
class QPlainTextEdit;

namespace enqlab {

/// A tool tip for one of the enqueue built-ins; empty for any other word.
[[nodiscard]] QString builtInHelp(const QString &word);

/// Offers the enqueue built-ins that begin as the word being typed does.
class BuiltInCompleter : public QObject {
    Q_OBJECT
public:
    explicit BuiltInCompleter(QPlainTextEdit *editor);

    /// After each key. Unless it is `asked` for, the list waits for a few letters.
    void follow(bool asked);
    [[nodiscard]] bool isOpen() const;

private:
    [[nodiscard]] QTextCursor wordSoFar() const;

    QPlainTextEdit *m_editor;
    QCompleter *m_completer;
};

} // namespace enqlab
