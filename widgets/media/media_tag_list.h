#pragma once

#include "model/media.h"
#include "theme/controls.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace tw {

/// The tags of a run's media, in groups by the part before the first slash. A long list has a filter.
class MediaTagList final : public Translated<> {
    Q_OBJECT

public:
    MediaTagList();

    /// Takes them sorted. The chosen tag stays if it is among these. Emits nothing.
    void setTags(const QList<MediaTag>& tags);
    /// Nothing only while there are no tags.
    [[nodiscard]] std::optional<MediaTag> chosen() const {
        return m_tags.contains(m_chosen) ? std::optional(m_chosen) : std::nullopt;
    }

signals:
    void tagChosen();
    /// The left or right arrow key was pressed.
    void stepWanted(int change);

protected:
    void retranslate() override;
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fill();

    QList<MediaTag> m_tags;
    MediaTag m_chosen;
    QLineEdit* m_filter = named("mediaFilter", new QLineEdit);
    QTreeWidget* m_tree = named("mediaTags", new QTreeWidget);
};

} // namespace tw
