#pragma once

#include <QPointer>
#include <QTextDocument>
#include <QWidget>

class QCheckBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace enqlab {

class FindBar : public QWidget {
    Q_OBJECT
public:
    FindBar();

    void setEditor(QPlainTextEdit *editor);
    void open(bool withReplace);
    void findNext();
    void findPrevious();

protected:
    void keyPressEvent(QKeyEvent *event) override;

private:
    [[nodiscard]] QTextDocument::FindFlags flags() const;
    [[nodiscard]] QList<QTextCursor> matches() const;
    void findFrom(int position, bool backwards);
    void replaceOne();
    void replaceAll();
    void dismiss();

    QPointer<QPlainTextEdit> m_editor;
    QLineEdit *m_pattern;
    QLineEdit *m_replacement;
    QCheckBox *m_matchCase;
    QLabel *m_status;
    QList<QWidget *> m_replaceControls;
};

} // namespace enqlab
