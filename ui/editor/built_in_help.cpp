#include "ui/editor/built_in_help.h"

#include "model/installation.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QTextBlock>

namespace enqlab {
namespace {

const QMap<QString, QString> &helpByName() {
    static const QMap<QString, QString> help = [] {
        QFile file(dataPath("resources/help/built-ins.json"));
        QMap<QString, QString> read;
        for (const auto &value :
             QJsonDocument::fromJson(file.open(QFile::ReadOnly) ? file.readAll() : QByteArray()).array()) {
            const QJsonObject entry = value.toObject();
            const QString name = entry[u"name"].toString();
            read[name] =
                QStringLiteral("<p style='white-space:pre'><b>%1</b></p><p>%2</p>")
                    .arg(entry[u"form"].toString(name).toHtmlEscaped(), entry[u"help"].toString().toHtmlEscaped());
        }
        return read;
    }();
    return help;
}

} // namespace

QString builtInHelp(const QString &word) {
    return helpByName().value(word);
}

BuiltInCompleter::BuiltInCompleter(QPlainTextEdit *editor)
    : QObject(editor), m_editor(editor), m_completer(new QCompleter(helpByName().keys(), this)) {
    m_completer->setWidget(editor);
    m_completer->setMaxVisibleItems(10);
    connect(m_completer, qOverload<const QString &>(&QCompleter::activated), this,
            [this](const QString &name) { wordSoFar().insertText(name); });
}

QTextCursor BuiltInCompleter::wordSoFar() const {
    static const QRegularExpression lastWord(QStringLiteral(R"(\b\w+$)"));
    QTextCursor cursor = m_editor->textCursor();
    const QString before = cursor.block().text().left(cursor.positionInBlock());
    cursor.setPosition(cursor.position() - static_cast<int>(lastWord.match(before).capturedLength()),
                       QTextCursor::KeepAnchor);
    return cursor;
}

void BuiltInCompleter::follow(bool asked) {
    constexpr qsizetype leastLetters = 4;
    const QString word = wordSoFar().selectedText();
    QAbstractItemView *list = m_completer->popup();
    m_completer->setCompletionPrefix(word);
    if ((!asked && word.size() < leastLetters) || m_completer->completionCount() == 0 || helpByName().contains(word)) {
        list->hide();
        return;
    }
    list->setFont(m_editor->font());
    list->setCurrentIndex(m_completer->completionModel()->index(0, 0));
    QRect place = m_editor->cursorRect(wordSoFar()).translated(m_editor->viewport()->pos());
    place.setWidth(list->sizeHintForColumn(0) + 24);
    m_completer->complete(place);
}

bool BuiltInCompleter::isOpen() const {
    return m_completer->popup()->isVisible();
}

} // namespace enqlab
