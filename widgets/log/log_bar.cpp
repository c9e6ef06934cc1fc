#include "log/log_bar.h"

#include "theme/box_layout.h"

namespace tw {

LogBar::LogBar() {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    installLayout(this, {}, makeRow(12, {m_text, m_choose, stretchItem(1)}));
    connect(m_choose, &QToolButton::clicked, this, &LogBar::fileWanted);
    retranslate();
}

void LogBar::showLastLine(const QString& line) {
    constexpr qsizetype kLongestShown = 400;
    m_text->setFont(fixedFont());
    m_text->setText(line.left(kLongestShown));
    m_choose->hide();
}

void LogBar::showReason(const QString& reason, bool offersFile) {
    m_text->setFont(uiFont(TextSize::Normal));
    m_text->setText(QString(reason).replace(u'\n', u' '));
    m_choose->setVisible(offersFile);
}

void LogBar::retranslate() { m_choose->setText(tr("Choose a file")); }

} // namespace tw
