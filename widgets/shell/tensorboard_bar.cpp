#include "shell/tensorboard_bar.h"

#include "theme/box_layout.h"
#include "theme/theme.h"

#include <QAction>
#include <QDesktopServices>

namespace tw {

TensorBoardBar::TensorBoardBar(QWidget* parent) : Translated(parent) {
    setObjectName(u"tensorBoardBar"_s);
    m_message->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_url->setReadOnly(true);
    m_url->setFont(fixedFont());
    m_url->setMaximumWidth(30 * fontMetrics().horizontalAdvance(u'0'));
    installLayout(this, {24, 6, 24, 6},
                  makeRow(12, {{m_message, 0}, {m_url, 10}, m_browse, stretchItem(1), m_choose, m_close}));
    connect(m_servers, &TensorBoards::changed, this, &TensorBoardBar::retranslate);
    connect(m_servers, &TensorBoards::ready, this, [](const QUrl& url) { QDesktopServices::openUrl(url); });
    connect(m_browse, &QToolButton::clicked, this,
            [this] { QDesktopServices::openUrl(m_servers->status(m_folder).url); });
    connect(m_choose, &QToolButton::clicked, this, &TensorBoardBar::programWanted);
    connect(m_close, &QToolButton::clicked, this, [this] { m_servers->close(m_folder); });
    retranslate();
}

void TensorBoardBar::setFolder(const QString& folder) {
    if (std::exchange(m_folder, folder) != folder)
        retranslate();
}

void TensorBoardBar::retranslate() {
    using Status = TensorBoards::Status;
    const Status status = m_servers->status(m_folder);
    const bool isTrouble = status.phase == Status::Missing || status.phase == Status::Failed;
    if (status.phase == Status::Missing)
        m_message->setText(
            tr("TensorBoard was not found. Install it with “pip install tensorboard”, or choose its program."));
    else if (status.phase == Status::Failed)
        m_message->setText(tr("TensorBoard failed:\n%1").arg(status.message.right(600)));
    else
        m_message->setText(status.phase == Status::Serving ? tr("TensorBoard is at") : tr("Starting TensorBoard…"));
    m_message->setWordWrap(isTrouble);
    static_cast<QHBoxLayout*>(layout())->setStretchFactor(m_message, isTrouble ? 100 : 0);
    m_url->setText(status.url.toString());
    m_url->setAccessibleName(tr("TensorBoard's address"));
    m_url->setVisible(status.phase == Status::Serving);
    m_browse->setText(tr("Open in browser"));
    m_browse->setVisible(status.phase == Status::Serving);
    m_choose->setText(tr("Choose program…"));
    m_choose->setVisible(isTrouble);
    m_close->setText(isTrouble ? tr("Dismiss") : tr("Close TensorBoard"));
    setVisible(status.phase != Status::Closed);
}

} // namespace tw
