#pragma once

#include "theme/controls.h"

namespace tw {

/// The log when it is folded: one line of it, or the reason why there is none.
class LogBar final : public Translated<> {
    Q_OBJECT
public:
    LogBar();

    void showLastLine(const QString& line);
    /// `offersFile` adds a link with which the user can name the log.
    void showReason(const QString& reason, bool offersFile);

signals:
    void fileWanted();

protected:
    void retranslate() override;

private:
    ElidedLabel* m_text = named("lastLogLine", new ElidedLabel(Tone::Muted));
    QToolButton* m_choose = named("chooseLog", makeLink());
};

} // namespace tw
