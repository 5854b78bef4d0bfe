#include "session/waiting.h"

#include "model/input_error.h"

#include <QEventLoop>

namespace enqlab {

ReportPointer runAndWait(Session &session, const Experiment &experiment) {
    QEventLoop loop;
    ReportPointer result;
    std::string rejection;
    QObject::connect(&session, &Session::reportAvailable, &loop, [&](const ReportPointer &report) {
        if (session.isBusy()) // It is of an earlier request.
            return;
        result = report;
        loop.quit();
    });
    QObject::connect(&session, &Session::runRejected, &loop, [&](const QString &reason) {
        rejection = reason.toStdString();
        loop.quit();
    });
    session.run(experiment);
    loop.exec();
    if (!result)
        throw InputError(rejection);
    return result;
}

} // namespace enqlab
