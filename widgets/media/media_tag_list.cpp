#include "media/media_tag_list.h"

#include "analysis/plots/tag_groups.h"
#include "base/encoding.h"
#include "base/lists.h"
#include "theme/box_layout.h"

#include <QKeyEvent>
#include <QScrollBar>

#include <algorithm>
#include <array>

namespace tw {

MediaTagList::MediaTagList() {
    m_filter->setClearButtonEnabled(true);
    m_tree->setFrameShape(QFrame::NoFrame);
    m_tree->setHeaderHidden(true);
    m_tree->setIndentation(0);
    m_tree->setUniformRowHeights(true);
    m_tree->setItemsExpandable(false);
    m_tree->setTextElideMode(Qt::ElideMiddle);
    m_tree->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_tree->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_tree->installEventFilter(this);
    installLayout(this, {}, makeColumn(8, {m_filter, {m_tree, 1}}));
    m_filter->hide();
    connect(m_filter, &QLineEdit::textChanged, this, &MediaTagList::fill);
    connect(m_tree, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (!item || !item->data(0, Qt::UserRole).isValid())
            return;
        m_chosen = m_tags[item->data(0, Qt::UserRole).toInt()];
        emit tagChosen();
    });
    retranslate();
}

void MediaTagList::setTags(const QList<MediaTag>& tags) {
    constexpr qsizetype kMostWithoutFilter = 12;
    if (std::exchange(m_tags, tags) == tags)
        return;
    m_filter->setVisible(tags.size() > kMostWithoutFilter);
    if (!tags.isEmpty() && (m_filter->isHidden() || !chosen()))
        m_filter->clear();
    fill();
}

void MediaTagList::fill() {
    const std::array icons{themedIcon(u"image"_s), themedIcon(u"histogram"_s), themedIcon(u"table"_s)};
    const QSignalBlocker blocker(m_tree);
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_tree->clear();
    QList<PlotGroup> groups = groupTags(mapped(m_tags, &MediaTag::name), m_filter->text());
    if (!groups.isEmpty() && groups.last().name.isEmpty()) // They have no heading, so they must not follow one.
        groups.prepend(groups.takeLast());
    bool hasChoice = chosen().has_value();
    for (const PlotGroup& group : std::as_const(groups)) {
        if (!group.name.isEmpty()) {
            auto* heading = new QTreeWidgetItem(m_tree, {withoutControls(group.name)});
            heading->setFlags(Qt::NoItemFlags);
            heading->setFont(0, uiFont(TextSize::Small, true));
            heading->setForeground(0, Theme::current().mutedText);
            heading->setTextAlignment(0, Qt::AlignLeft | Qt::AlignBottom);
        }
        for (const Plot& plot : group.plots) {
            for (auto at = std::lower_bound(m_tags.cbegin(), m_tags.cend(), MediaTag{plot.title});
                 at != m_tags.cend() && at->name == plot.title; ++at) {
                const MediaTag& tag = *at;
                auto* item = new QTreeWidgetItem(
                    m_tree, {withoutControls(tag.name.mid(group.name.isEmpty() ? 0 : group.name.size() + 1))});
                item->setIcon(0, icons[size_t(tag.kind)]);
                item->setToolTip(0, plainToolTip(tag.name));
                item->setData(0, Qt::UserRole, int(at - m_tags.cbegin()));
                if (!std::exchange(hasChoice, true))
                    m_chosen = tag;
                if (tag == m_chosen)
                    m_tree->setCurrentItem(item);
            }
        }
    }
    m_tree->doItemsLayout();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

bool MediaTagList::eventFilter(QObject* /*watched*/, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Left && key != Qt::Key_Right)
        return false;
    emit stepWanted(key == Qt::Key_Left ? -1 : 1);
    return true;
}

void MediaTagList::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange ||
        event->type() == QEvent::PaletteChange) // The icons have the theme's colour.
        QMetaObject::invokeMethod(this, &MediaTagList::fill, Qt::QueuedConnection);
    Translated::changeEvent(event);
}

void MediaTagList::retranslate() {
    m_tree->setAccessibleName(tr("Tags"));
    m_filter->setAccessibleName(tr("Filter tags"));
    m_filter->setPlaceholderText(tr("Filter tags"));
}

} // namespace tw
