#include "formats/events/event_contents.h"

#include "base/literals.h"
#include "base/secrets.h"
#include "formats/events/event_media.h"

namespace tw {
namespace {

/// A trainer may write each argument as a text, with the argument's name for the tag.
QString maskedText(QString tag, const QString& text) {
    return maskSecrets(tag.remove("/text_summary"_L1), text).toString();
}

MediaContent refusePackedMedia(const FileSystem& /*files*/, const MediaItem& /*item*/, std::string_view /*bytes*/) {
    return {.problems = {{Problem::PackedMedia}}};
}

} // namespace

EventContents::Tag& EventContents::tagNamed(std::string_view name) {
    auto entry = m_tags.find(name);
    if (entry == m_tags.end()) {
        if (m_tags.size() >= FilePoints::kMostTags) {
            m_surplus.track = &m_points.surplus();
            return m_surplus;
        }
        entry = m_tags.try_emplace(std::string(name)).first;
        entry->second.name = entry->first;
    }
    return entry->second;
}

TagPoints& EventContents::trackOf(Tag& tag) {
    if (!tag.track) [[unlikely]]
        tag.track = &m_points.track(tag.name);
    return *tag.track;
}

size_t EventContents::addExpected(std::span<const std::string_view> payloads) {
    Tag* previous = m_previous;
    StepReader steps;
    size_t count = 0;
    for (const std::string_view payload : payloads) {
        Tag* tag = previous->next;
        if (!steps.read(payload) || !tag->shape.fits(payload, steps.end())) [[unlikely]]
            break;
        tag->track->add(steps.step(), tag->shape.valueIn(payload, steps.end()), StepReader::secondsIn(payload));
        previous = tag;
        ++count;
    }
    m_previous = previous;
    return count;
}

bool EventContents::addPlain(std::string_view payload) {
    const auto scalar = readPlainScalar(payload);
    if (!scalar || !m_firstTime)
        return false;
    if (m_previous->next->name != scalar->tag)
        m_previous->next = &tagNamed(scalar->tag);
    Tag& tag = *(m_previous = m_previous->next);
    if (scalar->isTensor && tag.declared == EventValue::Nothing)
        tag.declared = EventValue::Scalar;
    if (!scalar->isTensor || tag.declared == EventValue::Scalar) {
        trackOf(tag).add(scalar->step, scalar->value, scalar->seconds);
        tag.shape = ScalarShape(payload, *scalar);
    }
    return true;
}

std::vector<std::string_view> EventContents::add(std::span<const std::string_view> payloads, const Piece& piece) {
    std::vector<std::string_view> refused;
    for (; !(payloads = payloads.subspan(addExpected(payloads))).empty(); payloads = payloads.subspan(1)) {
        if (addPlain(payloads.front()))
            continue;
        if (const auto event = decodeEvent(payloads.front()))
            add(*event, payloads.front(), piece);
        else
            refused.push_back(payloads.front());
    }
    return refused;
}

void EventContents::addMedia(const Event& event, const EventValue& value, MediaKind kind, std::string_view encoded,
                             const Piece& piece) {
    const Span span = piece.start ? Span{piece.offset + (encoded.data() - piece.start), std::ssize(encoded)} : Span();
    if (!m_media.add(kind, value.tag, event.step, event.seconds, span,
                     piece.start ? decodeEventMedia : refusePackedMedia))
        (void)m_points.surplus();
}

void EventContents::add(const Event& event, std::string_view payload, const Piece& piece) {
    if (!m_firstTime)
        m_firstTime = std::isfinite(event.seconds) ? event.seconds : 0;
    if (event.isRestart)
        m_points.restart(event.step, event.seconds);
    if (!event.hyperparameters.isEmpty())
        m_hyperparameters.insert(maskSecrets({}, event.hyperparameters).toMap());
    std::vector<std::string_view> encoded;
    for (const EventValue& value : event.values) {
        if (value.text && fromUtf8(value.tag) == kSettingsTag)
            m_points.mark({FilePoints::Mark::TrainingBegan});
        Tag& tag = tagNamed(value.tag);
        if (tag.declared == EventValue::Nothing)
            tag.declared = value.declared;
        if (value.number && (value.isSimple || tag.declared == EventValue::Scalar))
            trackOf(tag).add(event.step, *value.number, event.seconds);
        else if (value.text && tag.declared == EventValue::Text)
            m_texts[fromUtf8(value.tag)] += TextEntry{event.step, maskedText(fromUtf8(value.tag), *value.text)};

        const EventValue::Declared form = value.isTensor ? tag.declared : value.legacy;
        if (form != EventValue::Histogram && form != EventValue::Image)
            continue;
        if (encoded.empty())
            encoded = encodedValuesOf(payload);
        if (encoded.size() == event.values.size())
            addMedia(event, value, form == EventValue::Image ? MediaKind::Image : MediaKind::Histogram,
                     encoded[size_t(&value - event.values.data())], piece);
    }
}

void EventContents::inheritDeclarations(const EventContents& earlier) {
    for (const auto& [name, theirs] : earlier.m_tags) {
        if (theirs.declared == EventValue::Nothing)
            continue;
        if (Tag& ours = tagNamed(name); ours.declared == EventValue::Nothing)
            ours.declared = theirs.declared;
    }
}

} // namespace tw
