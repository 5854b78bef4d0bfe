#pragma once

#include "ui/models/document.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;
class QTextBrowser;

namespace enqlab {

/// An experiment's own page, its variations, and what the one being tried has changed.
class PagePanel : public QWidget {
    Q_OBJECT
public:
    PagePanel();

    /// Hides the panel where there is nothing to show. Variations start from `original`.
    void setState(const Document::State &state, const Experiment &original);

signals:
    /// An empty name goes back to the experiment as it was opened.
    void variationChosen(const std::string &name);

protected:
    void changeEvent(QEvent *event) override;

private:
    void writePage();

    ExperimentFile m_file; ///< With the original experiment.
    std::string m_variation;
    Experiment m_varied;
    QLabel *m_title;
    QComboBox *m_variations;
    QPushButton *m_fix;
    QTextBrowser *m_text;
};

} // namespace enqlab
