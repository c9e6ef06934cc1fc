#include "plots/chart_export.h"

#include "base/encoding.h"
#include "base/lists.h"
#include "plots/chart_painting.h"
#include "theme/theme.h"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

namespace tw {
namespace {

constexpr int kSheetMargin = 20;
constexpr int kKeySwatch = 18;
constexpr int kPictureScale = 2;

int titleHeight() { return QFontMetrics(uiFont(TextSize::Normal, true)).height() + 8; }

} // namespace

ChartExport::ChartExport(const QList<Plot>& plots, const PlottedRuns& runs, const PlotViewState& viewState)
    : m_title(runs.single() ? withoutControls(runs.members().first().name) : QString()) {
    const auto count = int(qMin(plots.size(), kMostCharts));
    const int columns = count == 4 ? 2 : std::clamp(count, 1, 3);
    const QSize cell = count == 1 ? QSize(800, 440) : QSize(440, 270);
    const int width = columns * (cell.width() + kSheetMargin) - kSheetMargin;
    QList<Key> members;
    if (const SweepPtr& sweep = runs.sweep()) {
        const QString setting =
            sweep->setting(sweep->groupedBy) ? QString(settingWords(sweep->groupedBy) + u' ') : QString();
        for (const Sweep::Key& key : sweep->keys)
            members += Key{setting + key.label, Theme::current().ofMember(key.colour), {}};
    }
    const int top = addKeys(members, {kSheetMargin, kSheetMargin + (m_title.isEmpty() ? 0 : titleHeight())}, width) + 8;
    const std::optional<Range> shared = sharedRange(plots, runs, viewState);
    const QList<QList<ChartLine>> allLines =
        mapped(plots.first(count), [&](const Plot& plot) { return linesOf(plot, runs, viewState); });
    for (int number = 0; number < count; ++number) {
        const Plot& plot = plots[number];
        const QList<ChartLine>& lines = allLines[number];
        QRect box(QPoint(kSheetMargin + number % columns * (cell.width() + kSheetMargin),
                         top + number / columns * (cell.height() + kSheetMargin)),
                  cell);
        QList<Key> keys;
        for (const ChartLine& line : lines.size() > 1 && members.isEmpty() ? lines : QList<ChartLine>())
            keys += Key{line.label, line.colour, {}};
        addKeys(keys, box.topLeft() + QPoint(cell.width() / 2, 0), cell.width() / 2);
        box.setTop(box.top() + titleHeight());
        ChartGeometry geometry{box.size(), kPictureScale, plot.isTitleATag ? std::nullopt : shared};
        for (int other = 0; other < count && !runs.partOf(plot).isEmpty(); ++other) {
            if (other != number && plots[other].title == plot.title && plots[other].ownId == plot.ownId)
                geometry.linesOfOthers += allLines[other];
        }
        m_charts += Chart{withoutControls(plot.displayTitle()), box, pictureOf(lines, viewState, geometry)};
    }
    m_caption = PlotViewState::axisTitle(viewState.xMapping().mode());
    if (const std::optional<double> weight = viewState.style().smoothing; weight != 0.0)
        m_caption += u" · "_s + (weight ? tr("moving average %1").arg(*weight) : tr("bold over pale: the trend"));
    m_size = {width + 2 * kSheetMargin,
              kSheetMargin / 2 + top + (count + columns - 1) / columns * (cell.height() + kSheetMargin)};
}

int ChartExport::addKeys(const QList<Key>& keys, QPoint corner, int width) {
    const QFontMetrics metrics(uiFont(TextSize::Small));
    QRect box(corner, QSize(0, keys.isEmpty() ? 0 : metrics.height() + 4));
    for (Key key : keys) {
        box = {box.left() + box.width(), box.top(), qMin(width, kKeySwatch + metrics.horizontalAdvance(key.label) + 16),
               box.height()};
        if (box.right() >= corner.x() + width)
            box.moveTo(corner.x(), box.top() + box.height());
        key.box = box;
        m_keys += key;
    }
    return box.top() + box.height();
}

void ChartExport::paint(QPainter& painter) const {
    const Theme& theme = Theme::current();
    const auto write = [&](const QRect& box, const QString& text, const QFont& font) {
        painter.setFont(font);
        painter.setPen(theme.text);
        painter.drawText(box, Qt::AlignLeft | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(text, Qt::ElideMiddle, box.width()));
    };
    painter.fillRect(QRect({}, m_size), theme.page);
    painter.setRenderHint(QPainter::Antialiasing);
    write({kSheetMargin, kSheetMargin / 2, m_size.width() - 2 * kSheetMargin, titleHeight()}, m_title,
          uiFont(TextSize::Figure, true));
    write({kSheetMargin, m_size.height() - kSheetMargin * 3 / 2, m_size.width(), kSheetMargin}, m_caption,
          uiFont(TextSize::Small));
    for (const Key& key : m_keys) {
        painter.fillRect(key.box.left(), key.box.center().y() - 1, kKeySwatch - 5, 4, key.colour);
        write(key.box.adjusted(kKeySwatch, 0, 0, 0), key.label, uiFont(TextSize::Small));
    }
    for (const auto& [title, box, picture] : m_charts) {
        write({box.left(), box.top() - titleHeight(), box.width(), titleHeight() - 6}, title,
              uiFont(TextSize::Normal, true));
        painter.save();
        painter.translate(box.topLeft());
        paintBehindLines(painter, picture);
        for (const ChartPicture::Stroke& stroke : picture.strokes)
            paintStroke(painter, picture.frame.area, stroke);
        paintOverLines(painter, picture);
        painter.restore();
    }
}

QImage ChartExport::image() const {
    QImage image(m_size * kPictureScale, QImage::Format_RGB32);
    QPainter painter(&image);
    painter.scale(kPictureScale, kPictureScale);
    paint(painter);
    return image;
}

QByteArray ChartExport::svg() const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    // So that text has the size at which it was measured.
    generator.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiY());
    generator.setSize(m_size);
    generator.setViewBox(QRect({}, m_size));
    generator.setTitle(u"Trainwatch"_s);
    generator.setDescription({});
    QPainter painter(&generator);
    paint(painter);
    painter.end();
    return buffer.data();
}

} // namespace tw
