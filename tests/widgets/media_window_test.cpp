#include "media/histogram_charts.h"
#include "media/image_gallery.h"
#include "support/media_files.h"
#include "support/registry.h"
#include "theme/banner.h"
#include "widgets/driver.h"

#include <QBuffer>
#include <QCheckBox>
#include <QLineEdit>
#include <QSlider>
#include <QTreeWidget>

namespace tw::test {
namespace {

/// An image that is as wide as its step is high.
QByteArray pictureRecord(int step) {
    QImage image(step, 8, QImage::Format_RGB32);
    image.fill(Qt::magenta);
    QBuffer png;
    image.save(&png, "png");
    return valueRecord(1750000000, step, "samples/a", legacyImageValue(png.data()));
}

int shownWidth(const FakeDriver& user) { return user.find<ImageGallery>()->images().value(0).image.width(); }

class MediaWindowTest : public QObject {
    Q_OBJECT
private slots:
    void theSliderFollowsTheNewestStepUntilItIsMoved() {
        const Sandbox sandbox;
        sandbox.write(kEventFile, lossRecords(1, 5));
        FakeDriver user(sandbox);
        QVERIFY(user.open(sandbox.path("run")));
        const auto log = [&](int step) {
            sandbox.append(kEventFile, pictureRecord(step));
            user.publish(sandbox.path("run"));
        };
        QVERIFY(!user.hasTab("outputs"));
        log(10);
        QTRY_VERIFY(user.hasTab("outputs"));
        user.window.page()->tabs()->showTab("media");
        log(20);
        QTRY_COMPARE(shownWidth(user), 20);
        QVERIFY(pixelsOf(user.find<ImageGallery>(), Qt::magenta) > 1000);

        QTest::keyClick(user.find<QTreeWidget>("mediaTags"), Qt::Key_Left);
        log(30);
        QTRY_COMPARE(user.find<QSlider>("mediaSlider")->maximum(), 2);
        QTRY_COMPARE(shownWidth(user), 10);
        QCOMPARE(user.text("mediaStep"), "Step 10");
        QTest::keyClick(user.find<QSlider>("mediaSlider"), Qt::Key_End);
        log(40);
        QTRY_COMPARE(shownWidth(user), 40);

        const double fitting = user.find<ImageGallery>()->scale();
        user.click("zoomIn");
        QCOMPARE(user.find<ImageGallery>()->scale(), 1.5 * fitting);
        user.click("fitImages");
        QCOMPARE(user.find<ImageGallery>()->scale(), fitting);
    }
    void showsEachKindAndWhatCannotBeRead() {
        const Sandbox sandbox;
        FakeDriver user(sandbox);
        QVERIFY(user.open(dataPath("media/wandb")));
        user.window.page()->tabs()->showTab("media");
        auto* tags = user.find<QTreeWidget>("mediaTags");
        const auto choose = [&](const QString& tag) {
            tags->setCurrentItem(tags->findItems(tag, Qt::MatchExactly).at(0));
        };
        QTRY_COMPARE(user.find<ImageGallery>()->accessibleDescription(), "red\nblue");

        choose("completions");
        const QAbstractItemModel* table = user.find<QTreeView>("loggedTable")->model();
        QTRY_COMPARE(table->rowCount(), 2);
        user.find<QCheckBox>("allSteps")->click();
        QTRY_COMPARE(table->rowCount(), 4);
        QTest::keyClicks(user.find<QLineEdit>("tableSearch"), "3*3");
        QCOMPARE(user.text("rowCount"), "Rows shown: 2 of 4");

        choose("weights");
        auto* charts = user.find<HistogramCharts>();
        QTRY_COMPARE(charts->accessibleDescription(), "median 0.5, from −1 to 2, count 4");
        settleLayouts();
        QTest::mouseClick(charts, Qt::LeftButton, {}, {charts->width() * 6 / 10, charts->height() / 2});
        QCOMPARE(user.text("mediaStep"), "Step 10");

        sandbox.write(kEventFile,
                      lossRecords(1, 5) + valueRecord(1750000000, 3, "cut", legacyImageValue(pngHeader(4, 4))));
        QVERIFY(user.open(sandbox.path("run")));
        QTRY_VERIFY(user.find<Banner>("mediaProblems")->text().contains("an image of step 3 is not a readable PNG"));
    }
};

REGISTER_TEST(MediaWindowTest);

} // namespace
} // namespace tw::test

#include "media_window_test.moc"
