#pragma once

#include <QList>
#include <QString>

namespace tw {

/// A piece of an HTML document. Text gets into it only masked and escaped, so no outside text can become markup.
class Html {
public:
    /// Names are the program's own. An attribute with an empty value is left out.
    using Attributes = QList<std::pair<const char*, QString>>;

    Html() = default;
    /// Masks secrets, and turns control characters other than line ends into spaces.
    Html(const QString& text);
    Html(std::initializer_list<Html> pieces);

    [[nodiscard]] static Html element(const char* name, const Attributes& attributes, const Html& contents);
    [[nodiscard]] static Html element(const char* name, const Html& contents) { return element(name, {}, contents); }
    /// A whole document in the current language, whose policy allows no request and no script. `styleSheet` is trusted.
    [[nodiscard]] static QByteArray document(const QString& title, const QByteArray& styleSheet, const Html& body);

    [[nodiscard]] bool isEmpty() const { return m_markup.isEmpty(); }
    [[nodiscard]] const QByteArray& markup() const { return m_markup; }
    Html& operator+=(const Html& more);

private:
    QByteArray m_markup;
};

/// An element with those classes. Nothing if it would be empty.
[[nodiscard]] Html htmlPart(const char* name, const QString& classes, const Html& contents);

} // namespace tw
