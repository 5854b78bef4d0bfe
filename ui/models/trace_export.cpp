#include "ui/models/trace_export.h"

#include "ui/models/launch_text.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

namespace enqlab {

std::string generationsCsv(const Trace &trace) {
    std::ostringstream csv;
    csv << "generation,accepted,refused,running,ready,waiting,held\n";
    std::size_t number = 0;
    for (const Generation &row : trace.generations)
        csv << ++number << ',' << row.accepted << ',' << row.refused << ',' << row.running << ',' << row.ready << ','
            << row.waiting << ',' << row.held << '\n';
    return std::move(csv).str();
}

std::string chromeTrace(const Report &report) {
    using namespace Qt::StringLiterals;
    const Trace &trace = report.trace;
    std::string json = "{\"traceEvents\":[";
    const auto add = [&](const QString &phase, const QString &name, qint64 generation, QJsonObject event) {
        event["ph"_L1] = phase;
        event["name"_L1] = name;
        event["ts"_L1] = generation * 1000;
        event["pid"_L1] = 1;
        json += (json.ends_with('[') ? "\n" : ",\n") + QJsonDocument(event).toJson(QJsonDocument::Compact).toStdString();
    };

    qint64 number = 0;
    for (const Generation &row : trace.generations) {
        const QJsonObject enqueues{{u"accepted"_s, static_cast<qint64>(row.accepted)}, {u"refused"_s, static_cast<qint64>(row.refused)}};
        add(u"C"_s, u"enqueues"_s, ++number, {{u"args"_s, enqueues}});
        add(u"C"_s, u"slots"_s, number, {{u"args"_s, QJsonObject{{u"in use"_s, static_cast<qint64>(row.slotsInUse())}}}});
    }
    const qint64 last = number;
    for (qint64 index = 0; std::cmp_less(index, trace.launches.size()); ++index) {
        const Launch &launch = trace.launches[index];
        const QString name = launchName(report, launch);
        const std::uint32_t gone = std::max(launch.freed, launch.ended);
        QJsonObject event{{u"cat"_s, u"launch"_s}, {u"id"_s, index}};
        QJsonObject facts{{u"range"_s, rangeText(rangeOf(trace, launch))}, {u"started in"_s, qint64{launch.started}}};
        if (launch.parent != noIndex)
            facts["parent"_L1] = qint64{launch.parent};
        QJsonObject opening = event;
        opening["args"_L1] = facts;
        add(u"b"_s, name, launch.kind == LaunchKind::Root ? launch.started : launch.enqueued, opening);
        add(u"e"_s, name, (gone > 0 ? gone : last) + 1, event);
    }
    return json + "\n]}\n";
}

} // namespace enqlab
