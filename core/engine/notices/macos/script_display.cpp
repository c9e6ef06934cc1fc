#include "engine/notices/notice_display.h"

#include "platform/desktop_entries.h"

#include <QProcess>
#include <QTimer>

namespace tw {
namespace {

constexpr std::chrono::seconds kLongestScriptRun(10);

/// Shows notices through osascript, which needs no bundle and no window. macOS lists them under Script Editor.
class ScriptDisplay final : public NoticeDisplay {
public:
    using NoticeDisplay::NoticeDisplay;

    void show(const Notice& notice, bool /*isClickable*/) override {
        auto* script = new QProcess(this);
        const auto conclude = [this, script](bool isShown) {
            script->disconnect(this);
            script->deleteLater();
            emit finished(isShown);
        };
        connect(script, &QProcess::finished, this, [conclude](int status) { conclude(status == 0); });
        connect(script, &QProcess::errorOccurred, this, [conclude] { conclude(false); });
        QTimer::singleShot(kLongestScriptRun, script, &QProcess::kill);
        QStringList command =
            platform::noticeScriptCommand(notice.title, cutToLength(notice.body, kLongestDesktopBody));
        const QString program = command.takeFirst();
        script->start(program, command);
    }
};

} // namespace

bool hasNoticeDisplay() { return true; }

NoticeDisplay* makeNoticeDisplay(QObject* parent) { return new ScriptDisplay(parent); }

} // namespace tw
