#include "engine/notices/notice.h"

#include "base/encoding.h"
#include "base/language.h"
#include "base/lists.h"
#include "base/secrets.h"

#include <QTextBoundaryFinder>

namespace tw {
namespace {

constexpr qsizetype kLongestNoticeTitle = 200;
/// More than any service takes.
constexpr qsizetype kLongestNoticeBody = 32'000;

QString presentableLine(const QString& line) {
    return maskSecrets(withoutControls(QString::fromUtf8(line.toUtf8()))); // UTF-8 has no lone surrogates.
}

} // namespace

Notice presentable(Notice notice) {
    learnSecrets(view(notice.body.toUtf8())); // The title may have a bare copy of what the body names.
    // Masking comes before cutting: half a token is no longer recognised.
    notice.runId = presentableLine(notice.runId);
    notice.runName = cutToLength(presentableLine(notice.runName), kLongestNoticeTitle);
    notice.title = cutToLength(presentableLine(notice.title), kLongestNoticeTitle);
    const QStringList lines = mapped(notice.body.split(u'\n'), presentableLine);
    notice.body = cutToLength(lines.join(u'\n').trimmed(), kLongestNoticeBody);
    return notice;
}

QString cutToFit(const QString& text, const std::function<bool(const QString&)>& fits) {
    if (fits(text))
        return text;
    QList<qsizetype> ends;
    QTextBoundaryFinder finder(QTextBoundaryFinder::Grapheme, text);
    for (qsizetype end = finder.toNextBoundary(); end > 0; end = finder.toNextBoundary())
        ends += end;
    const auto start = [&text](qsizetype end) { return QString(text.left(end) + u'…'); };
    const auto tooLong =
        std::partition_point(ends.cbegin(), ends.cend(), [&](qsizetype end) { return fits(start(end)); });
    return start(tooLong == ends.cbegin() ? 0 : *(tooLong - 1));
}

QString cutToLength(const QString& text, qsizetype length) {
    return cutToFit(text.left(length + 2), [length](const QString& start) { return start.size() <= length; });
}

QString escapeMarkup(QString text) {
    return text.replace(u'&', "&amp;"_L1).replace(u'<', "&lt;"_L1).replace(u'>', "&gt;"_L1);
}

Notice testNotice() {
    return {.event = u"test"_s,
            .title = Tr::tr("This is a test"),
            .body = Tr::tr("News of your training runs will arrive here.")};
}

} // namespace tw
