#include "metrics/axis.h"
#include "metrics/file_points.h"
#include "metrics/smoothing.h"
#include "support/registry.h"
#include "support/sandbox.h"

namespace tw::test {
namespace {

Series lineOfValues(const std::vector<double>& values) {
    SeriesWriter writer;
    for (qint64 step = 0; const double value : values)
        writer.append({++step, value, kNoTime});
    return writer.series();
}

class SmoothingTest : public QObject {
    Q_OBJECT
private slots:
    void smoothsAsTensorBoardDoes() {
        const Series smoothed = Smoother().update(lineOfValues({1, 2, qQNaN(), 3, 4}), 0.6);
        QCOMPARE(smoothed.at(1).value, 1.625);
        QVERIFY(std::isnan(smoothed.at(2).value));
        QCOMPARE(float(smoothed.at(3).value), 2.3265306F);
        QCOMPARE(float(smoothed.at(4).value), 3.0955882F);
    }
    void aConstantStaysFlat() {
        for (const double weight : {0.0, 0.6, 0.99}) {
            const Extent extent = Smoother().update(lineOfValues(std::vector(500, 1e-4)), weight).extent();
            QVERIFY(extent.min == 1e-4 && extent.max == 1e-4);
        }
        QVERIFY(valueAxis(1e-4, 1e-4, 5).ticks.size() >= 2);
    }
    void smoothingFollowsGrowthAndRewinds() {
        Track track;
        Smoother following;
        for (const int step : {1, 2, 3, 4, 2, 3, 4, 5}) {
            track.add(step, double(step * step), 1);
            QCOMPARE(dump(following.update(track.curve().line, 0.9)), dump(Smoother().update(track.curve().line, 0.9)));
        }
    }
};

REGISTER_TEST(SmoothingTest);

} // namespace
} // namespace tw::test

#include "smoothing_test.moc"
