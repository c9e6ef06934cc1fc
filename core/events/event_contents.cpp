#include "events/event_contents.h"

#include "events/plain_scalar.h"
#include "text/literals.h"
#include "text/secrets.h"

namespace tw {
namespace {

/// For tags of the usual 8 to 24 bytes, three overlapping words are compared: a call to memcmp costs more.
bool isSameTag(std::string_view known, std::string_view tag) {
    if (known.size() != tag.size() || tag.size() < 8 || tag.size() > 24)
        return known == tag;
    const auto differs = [&](size_t at) {
        return qFromUnaligned<quint64>(known.data() + at) ^ qFromUnaligned<quint64>(tag.data() + at);
    };
    return (differs(0) | differs(tag.size() / 2 - 4) | differs(tag.size() - 8)) == 0;
}

} // namespace

EventContents::Tag& EventContents::tagNamed(std::string_view name) {
    auto entry = m_tags.find(name);
    if (entry == m_tags.end()) {
        entry = m_tags.emplace(name, Tag{}).first;
        entry->second.name = entry->first;
    }
    return entry->second;
}

Track& EventContents::trackOf(Tag& tag) {
    if (!tag.track) [[unlikely]]
        tag.track = &m_points.track(tag.name);
    return *tag.track;
}

std::vector<std::string_view> EventContents::add(std::span<const std::string_view> payloads) {
    std::vector<std::string_view> refused;
    for (const std::string_view payload : payloads) {
        if (const auto scalar = readPlainScalar(payload); scalar && m_firstTime) [[likely]] {
            if (!m_previous->next || !isSameTag(m_previous->next->name, scalar->tag)) [[unlikely]]
                m_previous->next = &tagNamed(scalar->tag);
            m_previous = m_previous->next;
            if (scalar->isTensor && m_previous->declared == EventValue::Nothing)
                m_previous->declared = EventValue::Scalar;
            if (!scalar->isTensor || m_previous->declared == EventValue::Scalar)
                trackOf(*m_previous).add(scalar->step, scalar->value, scalar->seconds);
        } else if (const auto event = decodeEvent(payload)) {
            add(*event);
        } else {
            refused.push_back(payload);
        }
    }
    return refused;
}

void EventContents::add(const Event& event) {
    if (!m_firstTime)
        m_firstTime = std::isfinite(event.seconds) ? event.seconds : 0;
    if (event.isRestart)
        m_points.restart(event.step, event.seconds);
    m_hyperparameters.insert(event.hyperparameters);
    for (const EventValue& value : event.values) {
        Tag& tag = tagNamed(value.tag);
        if (tag.declared == EventValue::Nothing)
            tag.declared = value.declared;
        if (value.number && (value.isSimple || tag.declared == EventValue::Scalar))
            trackOf(tag).add(event.step, *value.number, event.seconds);
        else if (value.text && tag.declared == EventValue::Text)
            m_texts[fromUtf8(value.tag)] += TextEntry{event.step, maskSecrets(*value.text)};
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
