#pragma once

#include "formats/events/event.h"
#include "formats/events/scalar_shape.h"
#include "model/file_points.h"
#include "model/texts.h"

#include <span>

namespace tw {

/// What the records of one event file hold: scalars, texts and hyperparameters. Images and the like are not kept.
class EventContents {
public:
    /// The Trainer writes its settings under this tag each time that a training begins.
    static constexpr QLatin1StringView kSettingsTag{"args/text_summary"};

    EventContents() = default;
    Q_DISABLE_COPY_MOVE(EventContents)

    /// Returns the payloads that are not valid events.
    std::vector<std::string_view> add(std::span<const std::string_view> payloads);

    /// Copies each tag's kind (scalar, text or other) from an earlier file of the run, unless this file declares it.
    void inheritDeclarations(const EventContents& earlier);

    [[nodiscard]] FilePoints& points() { return m_points; }
    [[nodiscard]] bool hasTooManyTags() const { return m_points.hasTooManyTags(); }
    [[nodiscard]] const Texts& texts() const { return m_texts; }
    /// With secrets masked.
    [[nodiscard]] const QVariantMap& hyperparameters() const { return m_hyperparameters; }
    /// The wall time of the first record, by which a run's files are ordered.
    [[nodiscard]] std::optional<double> firstTime() const { return m_firstTime; }

private:
    struct Tag {
        ScalarShape shape; ///< Of the tag's latest record. Empty unless its scalars are kept.
        TagPoints* track = nullptr;
        Tag* next = this; ///< The tag that followed last time. Trainers log in a fixed order.
        std::string_view name;
        EventValue::Declared declared = EventValue::Nothing;
    };

    /// The fast path: adds records while each fits the shape of the predicted next tag. Returns how many.
    size_t addExpected(std::span<const std::string_view> payloads);
    bool addPlain(std::string_view payload);
    Tag& tagNamed(std::string_view name);
    TagPoints& trackOf(Tag& tag);
    void add(const Event& event);

    FilePoints m_points;
    Texts m_texts;
    QVariantMap m_hyperparameters;
    std::optional<double> m_firstTime;
    std::map<std::string, Tag, std::less<>> m_tags;
    Tag m_beforeFirst;
    Tag m_surplus{.declared = EventValue::Other};
    Tag* m_previous = &m_beforeFirst;
};

} // namespace tw
