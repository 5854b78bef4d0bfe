#include "ui/gallery/page_panel.h"

#include "ui/common/controls.h"
#include "ui/common/theme.h"
#include "ui/models/line_diff.h"
#include "ui/models/text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDesktopServices>
#include <QPushButton>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextDocumentFragment>

namespace enqlab {
namespace {

/// A page may be a stranger's, so it loads no file.
class PageBrowser : public QTextBrowser {
protected:
    QVariant loadResource(int /*type*/, const QUrl & /*name*/) override { return QByteArray(); }
};

void appendMarkdown(QTextCursor &cursor, const QString &markdown) {
    QTextDocument page;
    page.setMarkdown(markdown, QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                                   QTextDocument::MarkdownNoHTML);
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() == 0)
            continue;
        QTextCursor heading(block); // Full-size headings would fill so small a panel.
        heading.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        QTextCharFormat bold;
        bold.setFontWeight(QFont::Bold);
        heading.setCharFormat(bold);
    }
    cursor.insertFragment(QTextDocumentFragment(&page));
}

void appendDiff(QTextCursor &cursor, const std::vector<DiffLine> &lines, const QPalette &palette) {
    QTextCharFormat code;
    code.setFont(codeFont());
    for (const DiffLine &line : lines) {
        QTextBlockFormat band;
        QString sign = line.kind == DiffLine::Kind::Gap ? QStringLiteral("  ⋯") : QStringLiteral("  ");
        QColor tint = palette.color(QPalette::Mid);
        if (line.kind == DiffLine::Kind::Added || line.kind == DiffLine::Kind::Removed) {
            const bool added = line.kind == DiffLine::Kind::Added;
            sign = added ? QStringLiteral("+ ") : QStringLiteral("- ");
            tint = added ? coloursFor(palette).good : coloursFor(palette).error;
        }
        band.setBackground(blend(palette.color(QPalette::Base), tint, 0.2F));
        cursor.insertBlock(band, code);
        cursor.insertText(sign + line.text);
    }
    cursor.insertBlock(QTextBlockFormat(), QTextCharFormat());
}

} // namespace

PagePanel::PagePanel()
    : m_title(headingLabel()), m_variations(narrowComboBox(tr("Variation"), 10)),
      m_fix(named(new QPushButton, tr("Apply fix"))), m_text(named(new PageBrowser, tr("Page"))) {
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_title->setMinimumHeight(m_fix->sizeHint().height());
    m_variations->setToolTip(tr("Try a variation of this experiment"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(8);
    m_text->document()->setIndentWidth(18);

    auto *head = new QHBoxLayout;
    head->setContentsMargins(8, 1, 4, 1);
    head->setSpacing(4);
    head->addWidget(m_title, 1);
    head->addWidget(m_variations, 1);
    head->addWidget(m_fix);
    auto *layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(m_text, 1);

    connect(m_variations, &QComboBox::activated, this, [this](int index) {
        emit variationChosen(index == 0 ? std::string() : std::string(m_file.variations.at(index - 1).name));
    });
    connect(m_fix, &QPushButton::clicked, this, [this] {
        const std::string fix = fixOf(m_file)->name;
        emit variationChosen(m_variation == fix ? std::string() : fix);
    });
    connect(m_text, &QTextBrowser::anchorClicked, this, [](const QUrl &link) {
        if (link.scheme() == u"https" || link.scheme() == u"http")
            QDesktopServices::openUrl(link);
    });
}

void PagePanel::setState(const Document::State &state, const Experiment &original) {
    ExperimentFile file = state.file;
    file.experiment = original;
    const bool changed = file != m_file || state.variation != m_variation;
    m_file = std::move(file);
    m_variation = state.variation;
    m_varied = state.varied;
    m_varied.device = original.device;
    setVisible(!m_file.page.empty() || !m_file.variations.empty());

    QStringList titles{
        tr("As opened (%1 to try)").arg(countText(m_file.variations.size(), tr("variation"), tr("variations")))};
    int current = 0;
    for (const Variation &variation : m_file.variations) {
        if (variation.name == m_variation)
            current = static_cast<int>(titles.size());
        titles << toQt(variation.title.empty() ? variation.name : variation.title);
    }
    setItems(m_variations, titles);
    m_variations->setCurrentIndex(current);
    m_variations->setVisible(!m_file.variations.empty());
    m_title->setText(toQt(original.title));
    m_title->setVisible(m_file.variations.empty());

    const Variation *fix = fixOf(m_file);
    m_fix->setVisible(fix != nullptr);
    m_fix->setText(fix != nullptr && fix->name == m_variation ? tr("Take fix back") : tr("Apply fix"));
    if (changed)
        writePage();
}

void PagePanel::writePage() {
    m_text->clear();
    QTextCursor cursor(m_text->document());
    if (!m_variation.empty()) {
        const Variation &variation = variationNamed(m_file, m_variation);
        appendMarkdown(cursor, toQt(variation.text.empty() ? variation.title : variation.text));
        cursor.insertBlock(QTextBlockFormat(), QTextCharFormat());
        cursor.insertText(tr("What this changed:"));
        appendDiff(cursor, diffLines(toQt(experimentToToml(m_file.experiment)), toQt(experimentToToml(m_varied))),
                   palette());
        cursor.insertBlock();
    }
    appendMarkdown(cursor, toQt(m_file.page));
    m_text->moveCursor(QTextCursor::Start);
}

void PagePanel::changeEvent(QEvent *event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        writePage();
}

} // namespace enqlab
