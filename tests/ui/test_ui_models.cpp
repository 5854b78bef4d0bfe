#include "model/input_error.h"
#include "reports/launch_arguments.h"
#include "ui/models/buffer_table.h"
#include "ui/models/chart_data.h"
#include "ui/models/launch_layout.h"
#include "ui/models/launch_table.h"
#include "ui/models/launch_text.h"
#include "ui/models/line_diff.h"
#include "ui/models/point_data.h"
#include "ui/models/queue_sizes.h"
#include "ui/models/site_counts.h"
#include "ui/models/text_table.h"

#include <QAbstractItemModelTester>
#include <QTest>

#include <cmath>

using namespace enqlab;

namespace {

BufferContents floatCells(std::uint64_t components, const std::vector<float> &numbers) {
    const auto *bytes = reinterpret_cast<const std::uint8_t *>(numbers.data());
    return {{.kind = components == 1 ? ValueType::Kind::Scalar : ValueType::Kind::Vector,
             .scalar = Scalar::Float,
             .count = components,
             .size = 4 * components},
            Bytes(bytes, bytes + (4 * numbers.size()))};
}

} // namespace

class TestUiModels : public QObject {
    Q_OBJECT
private slots:
    void reductionKeepsPeaksAndSingleRefusals() {
        Trace trace{.generations = std::vector<Generation>(100'000, {.accepted = 1, .running = 1})};
        trace.generations[77'777].refused = 1;
        trace.generations[31'415].held = 900;
        const auto success = successColumns(trace);
        QVERIFY(success.size() <= chartColumnLimit);
        QCOMPARE(success.back().last, 100'000);
        QCOMPARE(std::ranges::count(success, 1, [](const ChartColumn &column) { return column.values[1]; }), 1);
        QCOMPARE(std::ranges::count(occupancyColumns(trace), 900,
                                    [](const ChartColumn &column) { return column.values[3]; }),
                 1);
    }

    void columnsStayReadableUnderAnyLimit() {
        for (std::uint64_t peak = 1; peak < 3'000'000; peak += 1 + (peak / 7))
            for (const std::uint64_t limit : {peak, peak + 1, 3 * peak, (3 * peak) + 1, 1000 * peak}) {
                const std::uint64_t top = axisTop(peak, limit, 1);
                QVERIFY(peak <= top && top <= 4 * peak);
                QVERIFY(top > peak || limit == peak);
            }
        QCOMPARE(axisTop(100, 65'536, 200), 200);
        constexpr std::uint64_t largest = std::numeric_limits<std::uint64_t>::max();
        QCOMPARE(tickStep(largest, 4), 5'000'000'000'000'000'000U);
        QCOMPARE(axisTop(largest, std::nullopt, 1), 1'200'000'000'000'000'000U);
        QCOMPARE(shareText(2047, 2048), "99%");
        QCOMPARE(shareText(5, 2048), "0.2%");
        QCOMPARE(shareText(1, 65'536), "under 0.1%");
    }

    void pointsLeaveOutWhatCannotBeDrawnAndSaySo() {
        const PointSet set = pointsOf(floatCells(2, {1, 2, NAN, 0, 3, INFINITY, -4, 8, 0, 0, 0, 0}), "x", "y");
        QCOMPARE(set.points.size(), 4);
        QCOMPARE(set.bounds->least, QPointF(-4, 2));
        QCOMPARE(set.bounds->most, QPointF(1, 8));
        QCOMPARE(omissionsText(set),
                 "Not drawn: 2 points with a NaN, infinite or huge value; an unused tail of 2 cells, all 0.");
        QCOMPARE(pointsOf(floatCells(2, {0, 0, 1, 0, 0, 0}), "x", "y").points.size(), 3); // A closed path.
        QVERIFY(!pointsOf(floatCells(2, {}), "x", "y").bounds);
    }

    void coordinatesComeFromFieldsOrFromCells() {
        using Points = std::vector<QPointF>;
        const BufferContents plain = floatCells(1, {1, 2, 3, 4, 5, 6, 7});
        QCOMPARE(pointsOf(plain, "even cells", "odd cells").points, (Points{{1, 2}, {3, 4}, {5, 6}}));
        QCOMPARE(pointsOf(plain, "first half", "second half").points, (Points{{1, 4}, {2, 5}, {3, 6}}));
        QCOMPARE(pointText(plain, pointsOf(plain, "1st of 3", "3rd of 3"), 1), "[3], [5] x = 4, y = 6");

        const BufferContents segments = floatCells(4, {1, 2, 3, 4});
        const auto [x, y] = usualCoordinates(segments.element, true);
        QCOMPARE(pointsOf(segments, x, y).points, (Points{{1, 2}, {3, 4}}));
        QVERIFY_THROWS_EXCEPTION(InputError, (void)pointsOf(segments, "x, z", "y"));
        QVERIFY_THROWS_EXCEPTION(InputError, (void)pointsOf(segments, "u", "y"));
        QVERIFY_THROWS_EXCEPTION(InputError, (void)pointsOf(plain, "x", "y"));
    }

    void sizeStopsRiseToTheMostAndHoldTheDefault() {
        const auto stops = queueSizeStops(3'000'000);
        QVERIFY(std::ranges::adjacent_find(stops, std::greater_equal()) == stops.end());
        QCOMPARE(stops.back(), 3'000'000);
        QCOMPARE(std::ranges::count(stops, 262'144), 1);
    }

    void aDiffShowsChangesWithContext() {
        using enum DiffLine::Kind;
        const std::vector<DiffLine> expected{{Context, "a"}, {Removed, "b"}, {Added, "B"}, {Context, "c"},
                                             {Gap, {}},      {Context, "f"}, {Added, "g"}};
        QVERIFY(diffLines("a\nb\nc\nd\ne\nf", "a\nB\nc\nd\ne\nf\ng") == expected);
        QVERIFY(diffLines("a\nb", "a\nb").empty());
    }

    void aDiffOfTwoLongSourcesNeedsNoHugeTable() {
        using enum DiffLine::Kind;
        const auto lines = diffLines("first\n" + QString("a\n").repeated(200'000) + "last",
                                     "first\n" + QString("b\n").repeated(200'001) + "last");
        QCOMPARE(std::ranges::count(lines, DiffLine{Removed, "a"}), 200'000);
        QCOMPARE(std::ranges::count(lines, DiffLine{Added, "b"}), 200'001);
        QCOMPARE(std::ranges::count(lines, Context, &DiffLine::kind), 2);
    }

    void childrenLieUnderTheirParents() {
        const std::vector<Launch> launches{{},           {.parent = 0}, {.parent = 0}, {.parent = 2}, {.parent = 1},
                                           {.parent = 1}};
        const LaunchLayout layout(launches);
        QCOMPARE(layout.width(), 3);
        QCOMPARE(layout.depth(), 3);
        QCOMPARE(layout.firstPast(1, 1.5), 1);
        QCOMPARE(layout.firstPast(2, 0.5), 4);
        QCOMPARE(layout.firstPast(2, 2.5), 3);
        QCOMPARE(layout.firstPast(2, 3), noIndex);
    }

    void aLongChainIsLaidOut() {
        std::vector<Launch> chain(200'000);
        for (std::uint32_t index = 1; index < chain.size(); ++index)
            chain[index].parent = index - 1;
        QCOMPARE(LaunchLayout(chain).firstPast(199'999, 0), 199'999);
    }

    void aLaunchGoesThroughItsStates() {
        using enum LaunchState;
        const Launch launch{.enqueued = 2, .started = 4, .ended = 4, .freed = 5};
        const std::vector<LaunchState> expected{NotEnqueued, Waiting, Ready, Running, Held, Done};
        for (std::uint32_t generation = 1; generation <= expected.size(); ++generation)
            QCOMPARE(stateAt(launch, generation), expected[generation - 1]);
    }

    void refusalsOfSeveralLinesAreLowerBoundsPartWay() {
        Report report;
        report.analysis.sites = {{.place = {.line = 3}}, {.place = {.line = 5}}};
        report.trace.generations = {{.refused = 4}, {.refused = 6}, {.refused = 1}};
        report.trace.totals = {
            .refused = 11,
            .acceptedBySite = {0, 0},
            .refusals = {{.site = 0, .count = 8, .firstGeneration = 1}, {.site = 1, .count = 3, .firstGeneration = 2}}};
        QVERIFY((countsByLine(report, 1).at(0) == LineCounts{.line = 3, .refused = 4}));
        QVERIFY((countsByLine(report, 2).at(0) == LineCounts{.line = 3, .refused = 1, .refusedAtLeast = true}));
        QVERIFY(countsByLine(report, 3) == countsByLine(report));
    }

    void tablesKeepTheModelContract() {
        BufferTable buffer;
        LaunchTable launches;
        TextTable text({"a", "b"}, nullptr);
        const QAbstractItemModelTester testers[]{QAbstractItemModelTester(&buffer), QAbstractItemModelTester(&launches),
                                                 QAbstractItemModelTester(&text)};
        buffer.setBuffer(std::make_shared<const BufferContents>(BufferContents{.bytes = Bytes(44, 255)}));
        QCOMPARE(buffer.index(1, 0).data().toString(), "-1");
        QVERIFY(!buffer.index(1, 1).data().isValid());
        buffer.setBuffer(nullptr);
        launches.setLaunches(std::make_shared<const LaunchArguments>(
            std::make_shared<const Report>(Report{.root = {"top"}, .trace = {.launches = {{}}}})));
        QCOMPARE(launches.index(0, 2).data().toString(), "top");
        text.append({.cells = {"<b>"}});
        QVERIFY(text.index(0, 0).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
    }
};

QTEST_GUILESS_MAIN(TestUiModels)
#include "test_ui_models.moc"
