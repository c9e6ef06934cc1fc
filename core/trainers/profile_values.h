#pragma once

#include "base/file_system.h"

#include <QVariantMap>

#include <map>
#include <memory>

namespace re2 {
class RE2;
}

// The kinds of value in a trainer's profile. Each is built from parsed YAML, and throws ProfileError if that is wrong.
namespace tw {

struct ProfileError {
    QString cause;
};

/// A regular expression. One that the profile leaves out matches nothing.
class Pattern {
public:
    /// While one exists, the patterns that its thread builds are compiled only when they are first used, and so go
    /// unchecked. Most patterns of the built-in profiles are never used by a command, and the tests check them.
    struct Deferral {
        explicit Deferral(bool isWanted);
        ~Deferral();
        Q_DISABLE_COPY_MOVE(Deferral)
    };

    explicit Pattern(const QVariant& source);

    explicit operator bool() const { return m_regex != nullptr; }
    [[nodiscard]] const re2::RE2& regex() const;
    /// If the whole text matches: the first group, or an empty text for a pattern with no group.
    [[nodiscard]] std::optional<QString> capture(const QString& text) const;
    [[nodiscard]] bool matches(const QString& text) const;
    [[nodiscard]] bool occursIn(std::string_view text) const;

private:
    struct LazyRegex;

    std::shared_ptr<LazyRegex> m_regex;
};

/// One Pattern for each part of a relative path. It names folders if it ends in `/`, and otherwise files.
class PathPattern {
public:
    explicit PathPattern(const QVariant& source);

    /// The first `limit` matching entries below the folder whose listing is `entries`.
    [[nodiscard]] QList<FileInfo> find(const FileSystem& host, const QList<FileInfo>& entries,
                                       qsizetype limit = std::numeric_limits<qsizetype>::max(), size_t level = 0) const;

private:
    std::vector<Pattern> m_parts;
    FileInfo::Kind m_kind = FileInfo::File;
};

/// The base of a struct that is read from a YAML mapping. The struct's member initialisers name its keys.
class ProfileSection {
public:
    /// Builds a section or a value. A key that no member of a section takes is an error.
    template <typename T>
    [[nodiscard]] static T build(const QVariant& source) {
        if constexpr (std::is_base_of_v<ProfileSection, T>) {
            T section{ProfileSection(mappingOf(source))};
            if (!section.m_keys.isEmpty())
                throw ProfileError{"unknown key "_L1 + section.m_keys.firstKey()};
            return section;
        } else if constexpr (std::is_same_v<T, QString>) {
            return textOf(source);
        } else {
            return T(source);
        }
    }
    /// A single value counts as a list of one.
    template <typename T>
    [[nodiscard]] static QList<T> buildList(const QVariant& source) {
        QList<T> items;
        for (const QVariant& item :
             source.typeId() == QMetaType::QVariantList ? source.toList() : QVariantList{source}) {
            if (item.isValid())
                items += build<T>(item);
        }
        return items;
    }
    [[nodiscard]] static QString textOf(const QVariant& source);
    [[nodiscard]] static QVariantMap mappingOf(const QVariant& source);

protected:
    /// Hands the key's value to `convert`, and puts the key's name before any error.
    template <typename Convert>
    auto take(const char* key, Convert convert) {
        try {
            return convert(m_keys.take(QLatin1StringView(key)));
        } catch (const ProfileError& error) {
            throw ProfileError{QLatin1StringView(key) + ": "_L1 + error.cause};
        }
    }
    template <typename T>
    T one(const char* key) {
        return take(key, build<T>);
    }
    template <typename T>
    QList<T> many(const char* key) {
        return take(key, buildList<T>);
    }
    template <typename T>
    std::map<QString, T> byName(const char* key) {
        return take(key, [](const QVariant& source) {
            std::map<QString, T> values;
            for (const auto& [name, value] : mappingOf(source).toStdMap())
                values.emplace(name, build<T>(value));
            return values;
        });
    }
    bool flag(const char* key);
    qint64 number(const char* key, qint64 fallback);

private:
    explicit ProfileSection(QVariantMap keys) : m_keys(std::move(keys)) {}

    QVariantMap m_keys; ///< Those that no member has taken yet.
};

/// A text that depends on a job's settings: the first of its alternatives that applies.
class Choice {
public:
    explicit Choice(const QVariant& source);

    /// The text of the alternative that applies, before its `{name}`s are filled in. Empty if none applies.
    /// It sets GROUP among the values.
    [[nodiscard]] QString pick(QVariantMap& values) const;
    [[nodiscard]] QString of(QVariantMap values) const { return fill(pick(values), values).value_or(QString()); }
    /// Puts a value in the place of each `{name}` or `{name|default}`. Nothing if one has neither.
    [[nodiscard]] static std::optional<QString> fill(const QString& text, const QVariantMap& values);

private:
    struct Alternative : ProfileSection {
        std::map<QString, Pattern> when = byName<Pattern>("when");
        std::map<QString, Pattern> unless = byName<Pattern>("unless");
        QString then = one<QString>("then");
    };

    QList<Alternative> m_alternatives;
};

} // namespace tw
