#include "base/executor.h"
#include "base/format.h"
#include "base/lists.h"
#include "engine/engine.h"
#include "media/histogram_charts.h"
#include "media/image_gallery.h"
#include "media/logged_table_view.h"
#include "media/media_tag_list.h"
#include "media/step_slider.h"
#include "run/tab.h"
#include "theme/banner.h"
#include "theme/box_layout.h"
#include "theme/desktop.h"

#include <QCheckBox>
#include <QStackedLayout>

#include <memory>

namespace tw {
namespace {

/// What the tab wants to show.
struct MediaRequest {
    MediaItem item;
    MediaItem newest = {}; ///< Set if what is shown rests on the whole series.
    bool joinsTables = false;

    bool operator==(const MediaRequest&) const = default;
};

struct LoadedMedia {
    MediaContent content;
    QList<CaptionedImage> images = {};
    std::optional<QList<StepSpread>> spreads = {};
    qsizetype joinedTables = 0;
};

LoadedMedia loadMedia(const Host& host, const MediaSeries& series, const MediaRequest& request, bool needsSpreads) {
    if (request.joinsTables) {
        const auto [content, count] = readNewestTables(host, series);
        return {.content = content, .joinedTables = count};
    }
    LoadedMedia loaded{readMedia(host, {request.item}).first()};
    loaded.images = decodeImages(loaded.content, request.item);
    if (needsSpreads)
        loaded.spreads = readSpreads(host, series);
    return loaded;
}

/// The run's images, histograms and tables, one tag and one step at a time. Only what is shown is read, on a worker.
class MediaTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(MediaTab)

public:
    explicit MediaTab(const TabContext& context);

    [[nodiscard]] QList<QWidget*> controls() const override {
        const bool hasTable = run() && std::ranges::count(run()->media.keys(), MediaKind::Table, &MediaTag::kind) > 0;
        return hasTable ? QList<QWidget*>{m_search} : QList<QWidget*>();
    }
    [[nodiscard]] bool isReading() const override { return m_reading != nullptr; }

protected:
    void retranslate() override;
    void refresh() override;

private:
    void clearContents();
    void showTag();
    void load();
    void showLoaded(const MediaRequest& request, const LoadedMedia& loaded);

    Engine* m_engine;
    QString m_runAddress;
    std::optional<MediaTag> m_tag;
    MediaSeries m_series;
    std::optional<MediaRequest> m_shown;
    /// Exists while a read is under way. Deleting it drops the result, so a read that hangs blocks no other tag or run.
    std::unique_ptr<QObject> m_reading;
    Problems m_problems;
    qsizetype m_joinedTables = 0;

    QWidget* m_body = new QWidget;
    MediaTagList* m_tags = new MediaTagList;
    StepSlider* m_slider = new StepSlider;
    QLabel* m_joinedSteps = named("joinedSteps", makeTitle(TextSize::Normal));
    QCheckBox* m_allSteps = named("allSteps", new QCheckBox);
    QWidget* m_zoomControls = new QWidget;
    IconButton* m_zoomOut = new IconButton(u"zoom-out"_s);
    IconButton* m_zoomIn = named("zoomIn", new IconButton(u"zoom-in"_s));
    IconButton* m_fit = named("fitImages", new IconButton(u"shrink"_s));
    QLabel* m_scale = makeLabel(Tone::Muted);
    Banner* m_banner = named("mediaProblems", new Banner);
    QLineEdit* m_search = makeFilter(u"tableSearch"_s);
    QStackedLayout* m_views = new QStackedLayout;
    QLabel* m_placeholder = makePlaceholder();
    ImageGallery* m_gallery = new ImageGallery;
    HistogramCharts* m_histogram = new HistogramCharts;
    LoggedTableView* m_table = new LoggedTableView(m_search);
    QLabel* m_empty = makePlaceholder();
};

MediaTab::MediaTab(const TabContext& context) : m_engine(context.engine) {
    m_scale->setMinimumWidth(fontMetrics().horizontalAdvance(u"0,000%"_s));
    m_scale->setAlignment(Qt::AlignCenter);
    installLayout(m_zoomControls, {}, makeRow(2, {m_zoomOut, m_scale, m_zoomIn, m_fit}));
    QWidget* bar =
        installLayout(new QWidget, {}, makeRow(24, {{m_slider, 1}, {m_joinedSteps, 1}, m_allSteps, m_zoomControls}));
    bar->setMinimumHeight(fontMetrics().height() + 10);
    QWidget* views = installLayout(new QWidget, {}, m_views);
    for (QWidget* view : std::initializer_list<QWidget*>{m_placeholder, m_gallery, m_histogram, m_table})
        m_views->addWidget(view);
    QWidget* content = installLayout(new QWidget, {}, makeColumn(8, {bar, m_banner, {views, 1}}));
    for (QWidget* side : std::initializer_list<QWidget*>{m_tags, content})
        side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    installLayout(m_body, {0, 0, 0, 8}, makeRow(16, {{m_tags, 1}, {content, 4}}));
    installLayout(this, {}, makeColumn(kUsualSpacing, {m_body, m_empty}));
    m_body->hide();
    m_search->hide();
    m_banner->setDismissable(false);

    connect(m_tags, &MediaTagList::tagChosen, this, &MediaTab::showTag);
    connect(m_tags, &MediaTagList::stepWanted, this,
            [this](int change) { m_slider->choose(m_slider->index() + change); });
    connect(m_slider, &StepSlider::moved, this, &MediaTab::load);
    connect(m_histogram, &HistogramCharts::indexChosen, m_slider, &StepSlider::choose);
    connect(m_allSteps, &QCheckBox::toggled, this, &MediaTab::showTag);
    connect(m_zoomIn, &QToolButton::clicked, m_gallery, &ImageGallery::zoomIn);
    connect(m_zoomOut, &QToolButton::clicked, m_gallery, &ImageGallery::zoomOut);
    connect(m_fit, &QToolButton::clicked, m_gallery, &ImageGallery::fit);
    connect(m_gallery, &ImageGallery::scaleChanged, this, [this] {
        m_scale->setText(formatCount(qRound(100 * m_gallery->scale())) + u'%');
        m_zoomOut->setEnabled(m_gallery->isZoomed());
        m_fit->setEnabled(m_gallery->isZoomed());
    });
    retranslate();
}

void MediaTab::refresh() {
    if (!run()) {
        m_tag.reset();
        m_series = {};
        clearContents();
        return;
    }
    if (const QString address = run()->hostName + u':' + run()->address();
        std::exchange(m_runAddress, address) != address) {
        m_tag.reset();
        m_series = {};
        m_slider->followNewest();
    }
    // A record may be written before the file that it names.
    if (std::ranges::count(m_problems, Problem::Missing, &Problem::kind) > 0)
        m_shown.reset();
    m_tags->setTags(run()->media.keys());
    m_body->setVisible(!run()->media.isEmpty());
    m_empty->setVisible(run()->media.isEmpty());
    showTag();
}

void MediaTab::clearContents() {
    m_reading.reset();
    m_shown.reset();
    m_problems.clear();
    m_gallery->setImages({});
    m_gallery->fit();
    m_histogram->setSpreads({});
    m_table->setTable({});
    m_views->setCurrentWidget(m_placeholder);
}

void MediaTab::showTag() {
    const std::optional<MediaTag> tag = run() ? m_tags->chosen() : std::nullopt;
    if (std::exchange(m_tag, tag) != tag || !tag)
        clearContents();
    m_series = tag ? run()->media.value(*tag) : MediaSeries();
    const bool isTable = tag && tag->kind == MediaKind::Table;
    m_slider->setSeries(m_series);
    m_allSteps->setVisible(isTable && m_series.size() > 1);
    m_joinedSteps->setVisible(!m_allSteps->isHidden() && m_allSteps->isChecked());
    m_slider->setVisible(m_joinedSteps->isHidden());
    m_zoomControls->setVisible(tag && tag->kind == MediaKind::Image);
    m_search->setEnabled(isTable);
    retranslate();
    load();
}

void MediaTab::load() {
    const HostPtr host = run() ? m_engine->host(run()->hostName) : nullptr;
    if (m_reading || m_series.isEmpty() || !host)
        return;
    const MediaItem newest = m_series.at(m_series.size() - 1);
    const bool isHistogram = newest.kind == MediaKind::Histogram;
    const MediaRequest request = m_joinedSteps->isHidden()
                                     ? MediaRequest{m_series.at(m_slider->index()), isHistogram ? newest : MediaItem()}
                                     : MediaRequest{newest, newest, true};
    if (request == m_shown)
        return;
    const bool needsSpreads = isHistogram && (!m_shown || m_shown->newest != newest);
    m_reading = std::make_unique<QObject>();
    executor().submit(
        m_reading.get(),
        [host, series = m_series, request, needsSpreads] { return loadMedia(*host, series, request, needsSpreads); },
        [this, request](const LoadedMedia& loaded) {
            m_reading.reset();
            showLoaded(request, loaded);
            load(); // The slider may have moved meanwhile.
        });
}

void MediaTab::showLoaded(const MediaRequest& request, const LoadedMedia& loaded) {
    m_shown = request;
    m_problems = loaded.content.problems;
    m_joinedTables = loaded.joinedTables;
    if (request.item.kind == MediaKind::Image) {
        m_gallery->setImages(loaded.images);
        m_views->setCurrentWidget(m_gallery);
    } else if (request.item.kind == MediaKind::Histogram) {
        if (loaded.spreads)
            m_histogram->setSpreads(*loaded.spreads);
        m_histogram->setHistogram(loaded.content.histogram, request.item.step);
        m_views->setCurrentWidget(m_histogram);
    } else {
        if (request.joinsTables)
            m_table->followTable(loaded.content.table);
        else
            m_table->setTable(loaded.content.table);
        m_views->setCurrentWidget(m_table);
    }
    retranslate();
}

void MediaTab::retranslate() {
    m_banner->setLines(Banner::Warning, mapped(m_problems, [](const Problem& problem) { return describe(problem); }));
    m_allSteps->setText(tr("All steps"));
    m_allSteps->setToolTip(tr("Show the rows of many steps in one table"));
    m_joinedSteps->setText(
        m_joinedTables == 0 ? QString()
        : m_joinedTables < m_series.size()
            ? tr("The newest %1 of %2 steps").arg(formatCount(m_joinedTables), formatCount(m_series.size()))
            : tr("All %1 steps").arg(formatCount(m_joinedTables)));
    m_zoomIn->setLabel(tr("Zoom in"), kThisDesktop == Desktop::MacOs ? tr("Or hold ⌘ and scroll")
                                                                     : tr("Or hold Ctrl and turn the wheel"));
    m_zoomOut->setLabel(tr("Zoom out"));
    m_fit->setLabel(tr("Fit the images into the view"));
    m_search->setPlaceholderText(tr("Search rows"));
    m_search->setAccessibleName(tr("Search rows"));
    m_placeholder->setText(tr("Reading…"));
    m_empty->setText(tr("This run has logged no images, histograms or tables."));
}

const bool registeredMediaTab = registerTab({.position = 95,
                                             .name = "media",
                                             .title = QT_TRANSLATE_NOOP("Tabs", "Media"),
                                             .make = makeTab<MediaTab>,
                                             .hasContent = [](const RunDetail& run) { return !run.media.isEmpty(); }});

} // namespace
} // namespace tw
