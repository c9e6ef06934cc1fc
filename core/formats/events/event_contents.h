#pragma once

#include "formats/common/media_log.h"
#include "formats/events/event.h"
#include "formats/events/scalar_shape.h"
#include "model/file_points.h"
#include "model/texts.h"

#include <span>

namespace tw {

/// What the records of one event file hold: scalars, texts and hyperparameters. Of histograms and images, only
/// the place is kept.
class EventContents {
public:
    /// The Trainer writes its settings under this tag each time that a training begins.
    static constexpr QLatin1StringView kSettingsTag{"args/text_summary"};

    EventContents() = default;
    Q_DISABLE_COPY_MOVE(EventContents)

    /// The piece of the file that some payloads lie in.
    struct Piece {
        const char* start; ///< Null if they were unpacked, and so have no place in the file.
        qint64 offset;
    };

    /// Returns the payloads that are not valid events.
    std::vector<std::string_view> add(std::span<const std::string_view> payloads, const Piece& piece = {nullptr, 0});

    /// Copies each tag's kind (scalar, text or other) from an earlier file of the run, unless this file declares it.
    void inheritDeclarations(const EventContents& earlier);

    [[nodiscard]] FilePoints& points() { return m_points; }
    [[nodiscard]] bool hasTooManyTags() const { return m_points.hasTooManyTags(); }
    [[nodiscard]] const Texts& texts() const { return m_texts; }
    [[nodiscard]] const MediaLog& media() const { return m_media; }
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
    void add(const Event& event, std::string_view payload, const Piece& piece);
    void addMedia(const Event& event, const EventValue& value, MediaKind kind, std::string_view encoded,
                  const Piece& piece);

    FilePoints m_points;
    Texts m_texts;
    MediaLog m_media;
    QVariantMap m_hyperparameters;
    std::optional<double> m_firstTime;
    std::map<std::string, Tag, std::less<>> m_tags;
    Tag m_beforeFirst;
    Tag m_surplus{.declared = EventValue::Other};
    Tag* m_previous = &m_beforeFirst;
};

} // namespace tw
