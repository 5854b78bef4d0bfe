#pragma once

#include "session/run_policy.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace enqlab {

/// The variables that the driver's process is started with.
class EnvironmentDialog : public QDialog {
    Q_OBJECT
public:
    EnvironmentDialog(QWidget *parent, const DriverEnvironment &environment);

    [[nodiscard]] const DriverEnvironment &environment() const { return m_environment; }
    void accept() override;

private:
    DriverEnvironment m_environment;
    QPlainTextEdit *m_text;
    QLabel *m_problem;
};

} // namespace enqlab
