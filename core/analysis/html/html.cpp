#include "analysis/html/html.h"

#include "base/encoding.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/literals.h"
#include "base/secrets.h"

#include <QCryptographicHash>

namespace tw {

Html::Html(const QString& text)
    : m_markup(mapped(maskSecrets(text).split(u'\n'), withoutControls).join(u'\n').toHtmlEscaped().toUtf8()) {}

Html::Html(std::initializer_list<Html> pieces) {
    for (const Html& piece : pieces)
        m_markup += piece.m_markup;
}

Html& Html::operator+=(const Html& more) {
    m_markup += more.m_markup;
    return *this;
}

Html Html::element(const char* name, const Attributes& attributes, const Html& contents) {
    Html whole;
    whole.m_markup.append('<').append(name);
    for (const auto& [key, value] : attributes) {
        const bool isPath = qstrcmp(key, "d") == 0; // Its long runs of digits must not be taken for a secret.
        if (!value.isEmpty())
            whole.m_markup +=
                ' ' + QByteArray(key) + "=\"" + (isPath ? value.toHtmlEscaped().toUtf8() : Html(value).m_markup) + '"';
    }
    whole.m_markup += '>' + contents.m_markup + "</" + name + '>';
    return whole;
}

QByteArray Html::document(const QString& title, const QByteArray& styleSheet, const Html& body) {
    return QByteArray("<!DOCTYPE html>\n<html lang=\"")
        .append(currentLanguage() == Language::Chinese ? "zh-CN" : "en")
        .append("\"><head><meta charset=\"utf-8\"/>\n<meta http-equiv=\"Content-Security-Policy\" "
                "content=\"default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'sha256-")
        .append(QCryptographicHash::hash(styleSheet, QCryptographicHash::Sha256).toBase64())
        .append("'\"/>\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n")
        .append(element("title", title).m_markup)
        .append("\n<style>" + styleSheet + "</style></head>\n")
        .append(element("body", body).m_markup)
        .append("</html>\n");
}

Html htmlPart(const char* name, const QString& classes, const Html& contents) {
    return contents.isEmpty() ? Html() : Html::element(name, {{"class", classes}}, contents);
}

} // namespace tw
