#include "trainers/profile_values.h"

#include "base/paths.h"

#include <QRegularExpression>

#include <re2/re2.h>

#include <mutex>

namespace tw {
namespace {

thread_local bool defersPatterns = false;

/// The setting of that name. `a.b` is also found as `b` in the mapping `a`.
QString textOfSetting(const QVariantMap& settings, const QString& name) {
    const qsizetype dot = name.indexOf(u'.');
    if (dot > 0 && !settings.contains(name))
        return textOfSetting(settings.value(name.left(dot)).toMap(), name.mid(dot + 1));
    const QVariant value = settings.value(name);
    return value.typeId() == QMetaType::QVariantList ? value.toStringList().join(u',') : value.toString();
}

} // namespace

QString ProfileSection::textOf(const QVariant& source) {
    if (source.typeId() == QMetaType::QVariantMap || source.typeId() == QMetaType::QVariantList)
        throw ProfileError{u"expected a text (quote one that starts with { or [)"_s};
    return source.toString();
}

QVariantMap ProfileSection::mappingOf(const QVariant& source) {
    if (source.isValid() && source.typeId() != QMetaType::QVariantMap)
        throw ProfileError{u"expected name: value"_s};
    return source.toMap();
}

bool ProfileSection::flag(const char* key) {
    return take(key, [](const QVariant& source) {
        if (source.isValid() && source.typeId() != QMetaType::Bool)
            throw ProfileError{u"expected true or false"_s};
        return source.toBool();
    });
}

qint64 ProfileSection::number(const char* key, qint64 fallback) {
    return take(key, [fallback](const QVariant& source) {
        if (source.isValid() && (source.typeId() != QMetaType::LongLong || qAbs(source.toDouble()) > 1e8))
            throw ProfileError{u"expected a whole number of at most 100000000"_s};
        return source.isValid() ? source.toLongLong() : fallback;
    });
}

struct Pattern::LazyRegex {
    std::string source;
    std::once_flag once;
    std::unique_ptr<const RE2> compiled;
};

Pattern::Deferral::Deferral(bool isWanted) { defersPatterns = isWanted; }

Pattern::Deferral::~Deferral() { defersPatterns = false; }

Pattern::Pattern(const QVariant& source) {
    if (!source.isValid())
        return;
    m_regex = std::make_shared<LazyRegex>();
    m_regex->source = ProfileSection::textOf(source).toStdString();
    if (!defersPatterns && !regex().ok())
        throw ProfileError{QString::fromStdString(regex().error())};
}

const RE2& Pattern::regex() const {
    LazyRegex& lazy = *m_regex;
    std::call_once(lazy.once, [&lazy] { lazy.compiled = std::make_unique<const RE2>(lazy.source, RE2::Quiet); });
    return *lazy.compiled;
}

bool Pattern::matches(const QString& text) const { return m_regex && RE2::FullMatch(view(text.toUtf8()), regex()); }

bool Pattern::occursIn(std::string_view text) const { return m_regex && RE2::PartialMatch(text, regex()); }

std::optional<QString> Pattern::capture(const QString& text) const {
    if (!matches(text))
        return std::nullopt;
    std::string group;
    RE2::FullMatch(view(text.toUtf8()), regex(), &group);
    return QString::fromStdString(group);
}

PathPattern::PathPattern(const QVariant& source) {
    const QString path = ProfileSection::textOf(source);
    m_kind = path.endsWith(u'/') ? FileInfo::Folder : FileInfo::File;
    for (const QString& part : path.split(u'/', Qt::SkipEmptyParts))
        m_parts.emplace_back(part);
}

QList<FileInfo> PathPattern::find(const FileSystem& host, const QList<FileInfo>& entries, qsizetype limit,
                                  size_t level) const {
    const bool isLastPart = level + 1 == m_parts.size();
    QList<FileInfo> found;
    for (const FileInfo& entry : entries) {
        if (level == m_parts.size() || found.size() >= limit)
            break;
        if (entry.kind != (isLastPart ? m_kind : FileInfo::Folder) || !m_parts[level].matches(baseName(entry.path)))
            continue;
        found += isLastPart ? QList<FileInfo>{entry}
                            : find(host, host.list(entry.path).valueOr({}), limit - found.size(), level + 1);
    }
    return found;
}

Choice::Choice(const QVariant& source) {
    for (const QVariant& item : ProfileSection::buildList<QVariant>(source)) {
        const bool hasConditions = item.typeId() == QMetaType::QVariantMap;
        m_alternatives += ProfileSection::build<Alternative>(hasConditions ? item : QVariantMap{{u"then"_s, item}});
    }
}

QString Choice::pick(QVariantMap& values) const {
    const auto holds = [&](const auto& condition) {
        const std::optional<QString> group = condition.second.capture(textOfSetting(values, condition.first));
        if (group && !group->isEmpty())
            values[u"GROUP"_s] = *group;
        return group.has_value();
    };
    const auto found = std::ranges::find_if(m_alternatives, [&](const Alternative& option) {
        return std::ranges::none_of(option.unless, holds) && std::ranges::all_of(option.when, holds) &&
               fill(option.then, values);
    });
    return found == m_alternatives.end() ? QString() : found->then;
}

std::optional<QString> Choice::fill(const QString& text, const QVariantMap& values) {
    static const QRegularExpression placeholder(uR"(\{([^{}|]+)(?:\|([^{}]*))?\})"_s);
    QString filled;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        const QString value = textOfSetting(values, match.captured(1));
        if (value.isEmpty() && !match.hasCaptured(2))
            return std::nullopt;
        filled += text.mid(end, match.capturedStart() - end) + (value.isEmpty() ? match.captured(2) : value);
        end = match.capturedEnd();
    }
    return filled + text.mid(end);
}

} // namespace tw
